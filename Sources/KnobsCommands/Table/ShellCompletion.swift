import KnobsDocument
import KnobsPrograms

/// Answers a shell that asks `knobs --complete INDEX WORD...` what may stand at one word of a command line.
///
/// The words begin with the program's name, and may be split at `=` as bash does. The shell picks the candidates that
/// fit what has been typed, and completes file names where there are none.
@MainActor
struct ShellCompletion {
  private var current: String = ""

  /// The option whose value is being completed.
  private var openOption: CommandOption?

  /// What stands before the value in the current word, as `--format=` does.
  private var lead: String = ""

  /// The words before the current one that are no options.
  private var operands: [String] = []

  /// The options that say which file is meant, wherever they stand.
  private var fileOptions: [String] = []

  init?(_ request: [String]) {
    guard request.first == "--complete", request.count > 2, let index = Int(request[1]) else { return nil }
    var awaited: CommandOption?
    for (position, word) in request.dropFirst(2).enumerated().dropFirst() {
      if position == index {
        current = word
        openOption = awaited
      }
      if let option = awaited {
        guard word != "=" else { continue }
        if option.scope == .everywhere { fileOptions += [option.name, word] }
        awaited = nil
      } else if let sign = word.firstIndex(of: "="), let option = CommandOption.named(word[..<sign]) {
        if position == index {
          (openOption, lead) = (option, String(word[...sign]))
        } else if option.scope == .everywhere {
          fileOptions.append(word)
        }
      } else if word.hasPrefix("-") {
        awaited = CommandOption.named(word).flatMap { $0.value == nil ? nil : $0 }
      } else if position < index {
        operands.append(word)
      }
    }
  }

  func candidates() -> [String] { values().map { lead + $0 } }

  private func values() -> [String] {
    switch openOption?.value {
    case .file, .path, .date, .count: return []
    case .format: return Catalogue.shared.formatNames
    case .program: return Catalogue.shared.installed.map(\.id)
    case .key: return keys(given: operands.prefix(1).flatMap { [CommandOption.file.name, $0] } + fileOptions)
    case nil: break
    }
    if current.hasPrefix("-") { return CommandOption.all.map(\.name) }
    if operands.isEmpty { return Command.all.map(\.name) }
    let operand = Command.operand(after: operands)
    return operand == .key || operand == .optionalKey ? keys(given: fileOptions) : []
  }

  private func keys(given options: [String]) -> [String] {
    guard let arguments = try? Arguments([Command.list.name] + options),
      let list = try? Invocation(of: .list, with: arguments)
    else { return [] }
    return list.rows.filter { $0.key.shown == $0.key.description }.map(\.key.description)
  }
}
