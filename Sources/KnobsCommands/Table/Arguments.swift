import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// The command line. GOption is not used because it takes the `-5` of `knobs set KEY -5` for an option.
@MainActor
package struct Arguments {
  private(set) var command: Command?
  package private(set) var key: ConfigPath?
  package private(set) var format: ConfigFormat?
  private(set) var value: String = ""
  private(set) var version: Int = 0
  private var options: [Option: String] = [:]

  package var file: String? { options[.file] }
  package var schema: String? { options[.schema] }

  package var program: String? { options[.program] }

  func has(_ option: Option) -> Bool { options[option] != nil }

  init(_ words: [String]) throws(UsageFault) {
    do {
      try self.init(words, prefersValues: false)
    } catch {
      guard let released = try? Arguments(words, prefersValues: true) else { throw error }
      self = released
    }
  }

  private init(_ words: [String], prefersValues: Bool) throws(UsageFault) {
    var operands = try readOptions(from: words, prefersValues: prefersValues)[...]
    guard !has(.help), !has(.version) else { return }
    if operands.count == 1, namesFile(operands[0]) { options[.file] = operands.popFirst() }
    if let name = operands.popFirst() {
      guard let command = Command.named(name) else {
        throw .notACommand(name, mayBeFile: operands.isEmpty)
      }
      guard command.takes(operandCount: operands.count) else {
        throw .wrongOperands(command: name, command.operands)
      }
      self.command = command
    }
    try checkOptions()
    for (operand, text) in zip(command?.operands ?? [], operands) { try read(text, as: operand) }
    if command?.operands == [.words] { value = operands.joined(separator: " ") }
    if let text = options[.key] { try read(text, as: .key) }
  }

  /// Whether a word that stands alone is the file for a window rather than a misspelt command.
  private func namesFile(_ word: String) -> Bool {
    guard Command.named(word) == nil, !has(.file) else { return false }
    return word.contains(where: "./".contains) || has(.format) || fileExists(at: word)
  }

  private mutating func checkOptions() throws(UsageFault) {
    let given = Option.all.filter(has)
    if let stray = given.first(where: { !$0.goes(with: command) }) {
      throw .strayOption(stray.name, command: command?.name)
    }
    if let name = options[.format] {
      format = ConfigFormat(name: name)
      guard format != nil else { throw .notAFormat(name) }
    }
    if program?.hasPrefix("-") == true { throw .needsValue(option: Option.program.name) }
    if file == nil, program == nil, let option = given.first(where: \.needsFile) {
      throw .needsFile(option: option.name)
    }
  }

  private mutating func read(_ text: String, as operand: Operand) throws(UsageFault) {
    switch operand {
    case .value, .words:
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
  private mutating func readOptions(from words: [String], prefersValues: Bool) throws(UsageFault) -> [String] {
    var rest = words[...]
    var operands: [String] = []
    while let word = rest.popFirst() {
      guard word != "--" else { return operands + rest }
      let name = word.hasPrefix("--") ? word.prefix { $0 != "=" } : word[...]
      // A value may begin with a dash.
      let isValue = Command.operand(after: operands) == .value
      guard let option = Option.named(name), !(isValue && prefersValues && option.yieldsToValue) else {
        guard isValue || !word.hasPrefix("-") else { throw .notAnOption(word) }
        operands.append(word)
        continue
      }
      let attached = name == word ? nil : String(word.dropFirst(name.count + 1))
      if option.value == nil {
        guard attached == nil else { throw .takesNoValue(option: option.name) }
        options[option] = ""
      } else if let value = attached ?? rest.popFirst(), !value.isEmpty {
        options[option] = value
      } else {
        throw .needsValue(option: option.name)
      }
    }
    return operands
  }
}

extension Command {
  /// What comes next after a command's name and some of its operands.
  static func operand(after words: [String]) -> Operand? {
    named(words.first)?.operands.dropFirst(words.count - 1).first
  }
}

extension Arguments {
  /// The profile that `--program` names, and the file that is meant.
  package func target() throws -> (profile: Profile?, file: ConfigFile?) {
    let given = file.map(ConfigFile.init)
    guard let id = program else { return (nil, given) }
    let fault = Profiles.shared.faults.first { $0.id == id }?.error
    guard let profile = Profiles.shared[id] ?? Profiles.shared[id.lowercased()] else {
      throw fault ?? ProgramFault.noSuchProgram(id: id)
    }
    if let fault { complain(fault.description) }
    guard let file = given ?? profile.file else { throw ProgramFault.hasNoOneFile(program: profile.name) }
    return (profile, file)
  }
}
