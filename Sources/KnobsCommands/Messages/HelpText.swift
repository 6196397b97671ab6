import KnobsDocument
import KnobsPrograms
import KnobsText

/// What `--help` prints, from the tables of commands and options.
@MainActor
enum HelpText {
  typealias Entry = (usage: String, summary: String)

  static var text: String {
    let window = Entry("[FILE]", tr("Open the home window, or the window for a config file"))
    let usages = ([window] + commands).map { line(("knobs " + $0.usage, $0.summary)) }
    let (usage, optionsTitle, statusTitle) = (tr("Usage:"), tr("Options:"), tr("Exit status:"))
    return """
      \(usage)
      \(usages.joined())
      \(optionsTitle)
      \(options.map(line).joined())
      \(formats)
      \(keys)
      \(statusTitle) \(exitStatus)
      """
  }

  static var keys: String { tr(#"KEY is dotted, with quoted parts and indexes: font.size, "a.b".c, keys[2].action"#) }
  static var exitStatus: String { tr("0 on success, 1 on a refusal, an error or a missing key, 2 on wrong usage.") }

  static var commands: [Entry] {
    Command.all.map { (([$0.name] + $0.operands.map(placeholder)).joined(separator: " "), $0.summary) }
  }

  static var options: [Entry] {
    CommandOption.all.map(entry) + [("--", tr("End the options, before a VALUE that may look like one"))]
  }

  private static var formats: String {
    let names = Catalogue.shared.formatNames
    let lines = stride(from: 0, to: names.count, by: 7).map { start in
      "  " + names.dropFirst(start).prefix(7).joined(separator: ", ") + "\n"
    }
    return tr("Formats:") + "\n" + lines.joined()
  }

  private static func placeholder(for operand: Operand) -> String {
    switch operand {
    case .key: "KEY"
    case .optionalKey: "[KEY]"
    case .value: "VALUE"
    case .version: "N"
    case .settingsFile: "FILE"
    case .words: "WORDS"
    }
  }

  private static func entry(for option: CommandOption) -> Entry {
    var usage = option.name
    if let short = option.shortName { usage = "\(short), \(usage)" }
    if let value = option.value { usage += " " + value.rawValue }
    let takers = Command.all.filter { $0.options.contains(option) }.map(\.name)
    return (usage, takers.isEmpty ? option.summary : "\(option.summary) (\(takers.joined(separator: ", ")))")
  }

  private static func line(_ entry: Entry) -> String {
    let padding = String(repeating: " ", count: max(1, 23 - entry.usage.count))
    return "  \(entry.usage)\(padding)\(entry.summary)\n"
  }
}
