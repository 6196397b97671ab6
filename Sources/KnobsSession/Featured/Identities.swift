import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Other values for a few keys, which hold only in one folder: the files of a program's conditional includes.
@MainActor
package struct Identities {
  package struct Identity: Hashable {
    /// Its folder, or a condition of another kind.
    package let place: String
    package let line: ConfigPath
    package let file: String
    /// Those of its keys that it has.
    package let values: [String]
  }

  package let keys: [ConfigPath]
  private let session: FileSession
  private let profile: Profile
  private let includes: ConditionalIncludes
  /// What a condition has before and after its folder.
  private let frame: (start: String, end: String)

  package init?(for row: CommonRow, in session: FileSession) {
    let frame = row.names.first?.split(separator: "{folder}", omittingEmptySubsequences: false) ?? []
    guard session.isMainFile, let profile = session.profile, let includes = ConditionalIncludes(of: profile),
      frame.count == 2
    else { return nil }
    (self.session, self.profile, self.includes) = (session, profile, includes)
    self.frame = (String(frame[0]), String(frame[1]))
    keys = row.parts.compactMap { try? ConfigPath(parsing: $0) }
  }

  package var all: [Identity] {
    guard let resolver = session.precedence?.current?.resolver else { return [] }
    return includes.files(in: resolver).map { condition, line, path in
      let bytes = (try? ConfigFile(path).read()) ?? []
      let document = try? ConfigDocument(bytes: bytes, format: session.store.document.format)
      let values = keys.compactMap { key in
        (try? document?.resolve(key)).flatMap { document?.value[$0] }.map {
          session.store.messages.masker.masking($0, at: key).plainText
        }
      }
      return Identity(place: String(condition.trimmingPrefix(frame.start)), line: line, file: path, values: values)
    }
  }

  /// What gives the keys these texts in a folder. An empty text is left out. Nil unless that is a full path.
  package func settings(giving texts: [String], in folder: String) -> SettingsFile? {
    let path = folder == "~" || folder.hasPrefix("~/") ? Folders.home + folder.dropFirst() : folder
    guard path.isAbsolutePath else { return nil }
    // The program takes it for a pattern.
    let literal = Folders.abbreviatingHome(path.withoutDotNames).map { "*?[\\".contains($0) ? "\\\($0)" : "\($0)" }
    let condition = frame.start + literal.joined() + frame.end
    let entries = zip(keys, texts).filter { !$1.isEmpty }.map { key, text in
      SettingsFile.Entry(program: profile.id, key: includes.key(key, under: condition), value: .string(text))
    }
    return SettingsFile(name: session.file.name, entries: entries)
  }
}
