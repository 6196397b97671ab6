import KnobsDocument
import KnobsPrograms
import KnobsStore

/// The settings of all installed programs, to be searched at once.
@MainActor
package struct ProgramSearchIndex {
  package struct Match {
    package let profile: Profile?
    package let file: ConfigFile
    package let key: ConfigPath
    package let found: Form.Match
  }

  /// So many manuals are on their way while a program is searched. All at once would crowd out the search itself.
  private static let readAhead: Int = 4

  package var sessions: [FileSession]

  package init(sessions: [FileSession]) {
    self.sessions = sessions
  }

  /// The best first. The name of a program among the words narrows the search to that one.
  package func search(_ query: String) -> [Match] {
    let whole = search(query, forgiving: false)
    return whole.isEmpty ? search(query, forgiving: true) : whole
  }

  private func search(_ query: String, forgiving: Bool) -> [Match] {
    let words = query.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
    let named = sessions.filter { words.contains($0.profile?.id ?? "") }
    let wanted = named.isEmpty ? sessions : named
    let matches = wanted.enumerated().flatMap { index, session -> [Match] in
      for next in wanted[index...].prefix(Self.readAhead) { next.manual.startReading() }
      session.manual.read()
      let profile = session.profile
      let rest = words.filter { $0 != profile?.id }.joined(separator: " ")
      return session.store.form.matches(rest, forgiving: forgiving).compactMap { found in
        found.setting.key.map { Match(profile: profile, file: session.file, key: $0, found: found) }
      }
    }
    return matches.sorted { Form.Match.isBetter($0.found, than: $1.found) }
  }
}
