import KnobsDocument
import KnobsGLib
import KnobsManual

/// Asks a program for its own options, in a private folder that is also its home.
struct OptionReader: Sendable {
  /// Those whose program is installed, each with its path.
  private let queries: [(query: OptionQuery, program: String)]

  /// `file` tells which of several installed versions is meant.
  init(_ all: [OptionQuery], of profile: Profile, for file: String) {
    queries = all.compactMap { query in
      profile.executable(query.command.words[0], for: file).map { (query, $0) }
    }
  }

  /// The answer holds for as long as these files and the `environment` stay the same.
  var programs: [String] { queries.map(\.program).uniqued() }
  var environment: [String] { queries.flatMap(\.query.variables).map { Environment[$0] } }

  /// Nil if a program could not be asked just now.
  func read(format: ConfigFormat) -> ReportedOptions? {
    var reported = ReportedOptions(format: format)
    guard !queries.isEmpty else { return reported }
    return PrivateFolder.use { folder in
      var firstOutput: String?
      for (query, program) in queries {
        for name in query.names?.all(in: firstOutput ?? "").map({ $0[1] }) ?? [""] {
          let arguments = query.command.words.dropFirst().map { $0.filling(["name": name]) }
          let command = query.properties.map { ObjectProperties.command(for: $0, in: program) } ?? [program] + arguments
          guard !command.isEmpty, let output = folder.output(of: command) else { return nil }
          if query.isExample { reported.examples.append(output) }
          firstOutput = firstOutput ?? output
          let options = query.options(in: output, named: name, format: format)
          for option in options { reported.add(option) }
          if !options.isEmpty { reported.absentUnlessListed += query.isComplete ? ["*"] : query.optional }
        }
      }
      return reported
    }
  }
}
