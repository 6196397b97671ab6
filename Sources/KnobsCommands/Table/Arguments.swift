import KnobsDocument
import KnobsPrograms
import KnobsText

/// The command line. GOption is not used because it takes the `-5` of `knobs set KEY -5` for an option.
@MainActor
package struct Arguments {
  private(set) var command: Command?
  package private(set) var key: ConfigPath?
  package private(set) var format: ConfigFormat?
  var value: String = ""
  private(set) var version: Int = 0
  /// Seconds since 1970.
  private(set) var since: Int = .min
  private(set) var count: Int = .max
  private var options: [CommandOption: String] = [:]

  package var file: String? { options[.file] }
  package var schema: String? { options[.schema] }
  package var program: String? { options[.program] }

  func has(_ option: CommandOption) -> Bool { options[option] != nil }

  /// Of an empty command line.
  package init() {}

  /// `fileExists` is asked about a word that may be a file or a misspelt command.
  init(_ words: [String], fileExists: (String) -> Bool = { _ in false }) throws(UsageError) {
    var operands = try readOptions(from: words)[...]
    guard !has(.help), !has(.version) else { return }
    if operands.count == 1, namesFile(operands[0], fileExists) { options[.file] = operands.popFirst() }
    if let name = operands.popFirst() {
      guard let command = Command.named(name) else { throw .notACommand(name, mayBeFile: operands.isEmpty) }
      let wanted = command.operands.filter { $0 != .value || !has(.stdin) }
      let most = wanted.last == .words ? .max : wanted.count
      guard (wanted.count { $0 != .optionalKey }...most).contains(operands.count) else {
        throw .wrongOperands(command: wanted == command.operands ? name : "\(name) \(CommandOption.stdin.name)", wanted)
      }
      self.command = command
    }
    try checkOptions()
    for (operand, text) in zip(command?.operands ?? [], operands) { try read(text, as: operand) }
    if command?.operands == [.words] { value = operands.joined(separator: " ") }
    if let text = options[.key] { try read(text, as: .key) }
    try readLimits()
  }

  private mutating func readLimits() throws(UsageError) {
    if has(.everything), key != nil {
      throw .wrongOperands(command: "\(command?.name ?? "") \(CommandOption.everything.name)", [])
    }
    if let text = options[.since] {
      guard let time = TimestampFormat.secondsSince1970(of: text) else { throw .notADate(text) }
      since = time
    }
    if let text = options[.count] {
      guard let number = Int(text), number >= 0 else { throw .notACount(text) }
      count = number
    }
  }

  /// Whether a word that stands alone is the file for a window rather than a misspelt command.
  private func namesFile(_ word: String, _ fileExists: (String) -> Bool) -> Bool {
    guard Command.named(word) == nil, !has(.file) else { return false }
    return word.contains(where: "./".contains) || has(.format) || fileExists(word)
  }

  private mutating func checkOptions() throws(UsageError) {
    let given = CommandOption.all.filter(has)
    if let stray = given.first(where: { !$0.goes(with: command) }) {
      throw .strayOption(stray.name, command: command?.name)
    }
    if has(.literal), has(.expand) { throw .contraryOptions(CommandOption.literal.name, CommandOption.expand.name) }
    if has(.everything), let one = [CommandOption.file, .program].first(where: has) {
      throw .contraryOptions(CommandOption.everything.name, one.name)
    }
    if let name = options[.format] {
      format = Catalogue.shared.format(named: name)
      guard format != nil else { throw .notAFormat(name) }
    }
    if file == nil, program == nil, let option = given.first(where: \.needsFile) {
      throw .needsFile(option: option.name)
    }
  }

  private mutating func read(_ text: String, as operand: Operand) throws(UsageError) {
    switch operand {
    case .value, .words, .settingsFile:
      value = text
    case .version:
      guard let number = Int(text) else { throw .notAVersion(text) }
      version = number
    case .key, .optionalKey:
      do {
        key = try ConfigPath(parsing: text)
      } catch {
        throw .notAKey(error.reason)
      }
    }
  }

  /// Takes the options out of `words`, and returns the rest.
  private mutating func readOptions(from words: [String]) throws(UsageError) -> [String] {
    var rest = words[...]
    var operands: [String] = []
    while let word = rest.popFirst() {
      guard word != "--" else { return operands + rest }
      let name = Self.optionName(in: word)
      guard let option = CommandOption.named(name) else {
        try requireOperand(word, after: operands)
        operands.append(word)
        continue
      }
      let attached = name == word ? nil : String(word.dropFirst(name.count + 1))
      if option.value == nil {
        guard attached == nil else { throw .takesNoValue(option: option.name) }
        options[option] = ""
      } else if let value = attached ?? rest.popFirst(), !value.isEmpty, attached != nil || !Self.isOption(value) {
        options[option] = value
      } else {
        throw .needsValue(option: option.name)
      }
    }
    return operands
  }

  /// A value may begin with a dash, unless it looks like a slip in one of the options.
  private func requireOperand(_ word: String, after operands: [String]) throws(UsageError) {
    guard word.hasPrefix("-"), word != "-" || Command.operand(after: operands) != .settingsFile else { return }
    guard Command.operand(after: operands) == .value else { throw .notAnOption(word) }
    guard word.hasPrefix("--"),
      let meant = String(word.dropFirst(2)).nearest(among: CommandOption.all.map { String($0.name.dropFirst(2)) })
    else { return }
    throw .optionForValue(word, meant: "--" + meant)
  }

  private static func optionName(in word: String) -> Substring {
    word.hasPrefix("--") ? word.prefix { $0 != "=" } : word[...]
  }

  private static func isOption(_ word: String) -> Bool {
    word == "--" || CommandOption.named(optionName(in: word)) != nil
  }
}

extension Command {
  /// What comes next after a command's name and some of its operands.
  static func operand(after words: [String]) -> Operand? {
    named(words.first)?.operands.dropFirst(words.count - 1).first
  }
}
