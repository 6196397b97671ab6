import Glibc
import KnobsDocument

/// The command line. GOption is not used because it takes the `-5` of `knobs set KEY -5` for an option.
struct Arguments {
  enum Command: String {
    case get, set, unset, list, check, watch, log, restore
    case fetchSchema = "fetch-schema"

    var takesBrokenFile: Bool { ![.get, .set, .unset, .list].contains(self) }
    var takesMissingFile: Bool { ![.get, .unset, .list, .check].contains(self) }

    fileprivate var operands: (names: String, count: ClosedRange<Int>) {
      switch self {
      case .get, .watch: ("at most a KEY", 0...1)
      case .set: ("a KEY and a VALUE", 2...2)
      case .unset: ("a KEY", 1...1)
      case .restore: ("the number of a version", 1...1)
      case .list, .check, .fetchSchema, .log: ("no KEY", 0...0)
      }
    }
  }

  enum Option: String {
    case file = "--file"
    case format = "--format"
    case schema = "--schema"
    case key = "--key"
    case json = "--json"
    case dryRun = "--dry-run"
    case help = "--help"
    case version = "--version"

    fileprivate init?(word: some StringProtocol) {
      self.init(rawValue: ["-f": "--file", "-h": "--help"][String(word)] ?? String(word))
    }

    fileprivate var takesValue: Bool { [.file, .format, .schema, .key].contains(self) }

    fileprivate func applies(to command: Command?) -> Bool {
      switch self {
      case .key: command == nil
      case .dryRun: [.set, .unset, .restore].contains(command)
      case .json: command != nil
      default: true
      }
    }
  }

  static let help: String = """
    Usage:
      knobs [FILE]           Open the window for a config file, or for Knobs' own settings
      knobs get [KEY]        Print a value (its default if unset), or the whole file as JSON
      knobs set KEY VALUE    Change a value, and no other byte of the file
      knobs unset KEY        Remove a key
      knobs list             Print every setting, set or not
      knobs check            Print problems as FILE:LINE:COLUMN: message
      knobs watch [KEY]      Print a line for each change
      knobs fetch-schema     Download the file's schema into the cache
      knobs log              Print the file's history, the latest version first
      knobs restore N        Bring back version N of the history

    Options:
      -f, --file FILE        Act on FILE instead of Knobs' own settings
      --format NAME          \(ConfigFormat.allCases.map(\.rawValue).joined(separator: ", "))
      --schema PATH          Use this JSON Schema; the window remembers it for FILE
      --key KEY              Open the window at this setting
      --json                 Print JSON; for set, VALUE is JSON
      --dry-run              For set, unset and restore: print a diff and write nothing
      -h, --help             Print this help
      --version              Print the version

    KEY is dotted, with quoted parts and indexes: font.size, "a.b".c, keys[2].action
    Exit status: 0 on success, 1 on a refusal, a problem or a missing key, 2 on wrong usage.
    """

  private(set) var command: Command?
  private(set) var key: ConfigPath?
  private(set) var value: String = ""
  private(set) var number: Int = 0
  private(set) var format: ConfigFormat?
  private var options: [Option: String] = [:]

  var file: String? { options[.file] }
  var schema: String? { options[.schema] }

  func has(_ option: Option) -> Bool { options[option] != nil }

  init(_ words: [String]) throws(Failure) {
    var operands = try readOptions(from: words)[...]
    guard !has(.help), !has(.version) else { return }
    if let name = operands.first, Command(rawValue: name) == nil, operands.count == 1, !has(.file),
      name.contains(".") || name.contains("/") || has(.format) || access(name, F_OK) == 0
    {
      options[.file] = operands.popFirst()
    }
    if let name = operands.popFirst() {
      guard let command = Command(rawValue: name) else {
        throw .usage("\(name.quoted()) is not a command\(operands.isEmpty ? " or a file" : "")")
      }
      guard command.operands.count.contains(operands.count) else {
        throw .usage("\(name) takes \(command.operands.names)")
      }
      self.command = command
    }
    if let stray = options.keys.first(where: { !$0.applies(to: command) }) {
      throw .usage("\(stray.rawValue) " + (command.map { "does not go with \($0.rawValue)" } ?? "needs a command"))
    }
    if let name = options[.format] {
      format = ConfigFormat(rawValue: name)
      guard format != nil else { throw .usage("\(name.quoted()) is not a format") }
    }
    if let option = [Option.format, .schema].first(where: has), !has(.file) {
      throw .usage("\(option.rawValue) needs a file")
    }
    if command == .restore, let text = operands.popFirst() {
      guard let number = Int(text) else { throw .usage("\(text.quoted()) is not the number of a version") }
      self.number = number
    }
    do {
      if let text = operands.popFirst() ?? options[.key] { key = try ConfigPath(parsing: text) }
    } catch {
      throw .usage(error.message)
    }
    value = operands.first ?? ""
  }

  /// Takes the options out of `words`, and returns the rest.
  private mutating func readOptions(from words: [String]) throws(Failure) -> [String] {
    var (rest, operands): (ArraySlice<String>, [String]) = (words[...], [])
    while let word = rest.popFirst() {
      guard word != "--" else { return operands + rest }
      let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      guard let option = Option(word: word.hasPrefix("--") ? parts[0] : word[...]) else {
        let isValue = operands.first == Command.set.rawValue && operands.count == 2
        guard isValue || !word.hasPrefix("-") else { throw .usage("\(word.quoted()) is not an option") }
        operands.append(word)
        continue
      }
      let attached = parts.dropFirst().first.map(String.init)
      guard option.takesValue || attached == nil else { throw .usage("\(option.rawValue) takes no value") }
      guard let value = option.takesValue ? attached ?? rest.popFirst() : "yes", !value.isEmpty else {
        throw .usage("\(option.rawValue) needs a value")
      }
      options[option] = value
    }
    return operands
  }
}
