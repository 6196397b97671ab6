import KnobsDocument
import KnobsText

/// What `--help` prints, from the tables of commands and options.
@MainActor
enum Help {
  static var text: String {
    let window = line("knobs [FILE]", tr("Open the window for a config file, or for Knobs' own settings"))
    let commands = Command.all.map { command in
      let words = ["knobs", command.name] + command.operands.map(placeholder)
      return line(words.joined(separator: " "), command.summary)
    }
    let keys = tr(#"KEY is dotted, with quoted parts and indexes: font.size, "a.b".c, keys[2].action"#)
    let status = tr("Exit status: 0 on success, 1 on a refusal, a problem or a missing key, 2 on wrong usage.")
    let (usage, options) = (tr("Usage:"), tr("Options:"))
    return """
      \(usage)
      \(window)\(commands.joined())
      \(options)
      \(Option.all.map(line).joined())
      \(formats)
      \(keys)
      \(status)
      """
  }

  private static var formats: String {
    let names = ConfigFormat.all.map(\.name)
    let lines = stride(from: 0, to: names.count, by: 9).map { start in
      "  " + names.dropFirst(start).prefix(9).joined(separator: ", ") + "\n"
    }
    return tr("Formats:") + "\n" + lines.joined()
  }

  private static func placeholder(for operand: Operand) -> String {
    switch operand {
    case .key: "KEY"
    case .optionalKey: "[KEY]"
    case .value: "VALUE"
    case .version: "N"
    case .words: "WORDS"
    }
  }

  private static func line(for option: Option) -> String {
    var usage = option.name
    if let short = option.shortName { usage = "\(short), \(usage)" }
    if let value = option.value { usage += " " + value.rawValue }
    return line(usage, option.summary)
  }

  private static func line(_ usage: String, _ summary: String) -> String {
    let padding = String(repeating: " ", count: max(1, 23 - usage.count))
    return "  \(usage)\(padding)\(summary)\n"
  }
}
