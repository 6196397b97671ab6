import KnobsDocument
import KnobsGLib
import KnobsManual

/// One table of a profile's `[[options]]`: a command that prints the program's options, and how to read them.
struct OptionQuery: Decodable, Sendable {
  private static let typeGroups: KeyValuePairs<String, ManualEntry.Kind> = [
    "switch": .toggle, "integer": .integer, "number": .decimal, "text": .text,
  ]

  /// With `properties`, it names a library.
  let command: ExternalCommand
  /// The function that gives the GObject class whose properties the options are.
  let properties: String?
  /// Whether the output is a file in the program's format.
  let isExample: Bool
  /// Whether it is another program's, which only has help and types for keys of the same names.
  private let isOnlyHelp: Bool
  /// Finds in the first command's output each name that this one is run for.
  let names: PCREPattern?
  let isComplete: Bool
  /// Patterns for the options that a build has only if it lists them.
  let optional: [String]
  /// The environment variables that the answer depends on.
  let variables: [String]
  /// Nil for a command that only prepares the next.
  private let line: PCREPattern?
  private let separator: String
  /// Whether a default is printed as the file would have it.
  private let isQuoted: Bool
  private let tables: [String]

  private enum CodingKeys: String, CodingKey {
    case command, line, separator, variables, tables, optional, properties
    case isExample = "example"
    case isOnlyHelp = "only_help"
    case names = "for_each"
    case isComplete = "complete"
    case isQuoted = "quoted"
  }

  /// `name` is the one that the command was run for.
  func options(in output: String, named name: String, format: ConfigFormat) -> [ManualEntry] {
    let all = entries(in: output, named: name, format: format)
    guard isOnlyHelp else { return all }
    return all.map { option in
      var entry = option
      (entry.fallback, entry.marks) = (nil, [.isUnlisted])
      return entry
    }
  }

  private func entries(in output: String, named name: String, format: ConfigFormat) -> [ManualEntry] {
    let places = tables.isEmpty ? [[]] : tables.map(\.dottedNames)
    guard properties == nil else { return ObjectProperties.entries(in: output, for: places) }
    return (line?.all(in: output) ?? []).map { match in
      var option = ManualEntry(tables: places, key: match.group("name") ?? name, help: match["help"])
      option.kind = Self.typeGroups.first { match.group($0.key) != nil }?.value
      option.fallback = match.group("default").flatMap { isQuoted ? format.text(spelled: $0) : $0 + match["unit"] }
      option.choices = match["choices"].split(separator: separator.isEmpty ? " " : separator).map(String.init)
      (option.minimum, option.maximum) = (match.group("min"), match.group("max"))
      if match.group("unlisted") != nil { option.marks = [.isUnlisted] }
      return option
    }
  }
}
