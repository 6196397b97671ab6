extension ConfigFormat {
  package static let shell: ConfigFormat = ConfigFormat(
    name: "shell", syntax: ShellSyntax(),
    confidence: { $0.isShellScript ? .strong : nil })

  /// `user-dirs.dirs`, which a shell can read, but GLib reads by its own rules.
  package static let userDirs: ConfigFormat = ConfigFormat(name: "user-dirs", syntax: ShellSyntax(holdsFolders: true))

  private init(name: String, syntax: ShellSyntax, confidence: @escaping ContentTest = { _ in nil }) {
    var traits = FormatTraits(isTextual: true, lists: .bracketed, tableDepth: 0)
    traits.hasWordsBeforeKeys = true
    self.init(name: name, traits: traits, syntax: syntax, confidence: confidence)
  }
}

extension FormatSample {
  /// Whether it has variables, and something that only a shell would understand.
  fileprivate var isShellScript: Bool {
    guard !hasHeaders || hasShellKeywords else { return false }
    var (settingCount, hasArray) = (0, false)
    let scanner = try? ShellScanner(reading: text) { setting in
      settingCount += 1
      if setting.member.node.isList { hasArray = true }
    }
    // With few variables among its lines, it is a program rather than its settings.
    guard let scanner, settingCount * 6 > activeLines.count, scanner.unclosed == nil else { return false }
    if let interpreter {
      return interpreter.hasSuffix("sh") && interpreter != "fish"
    }
    guard hasShellKeywords || count(.variable) > count(.assignment) + count(.words) else { return false }
    let asDotenv = try? ConfigFormat.env.syntax.parse(text)
    guard !hasShellKeywords, let asDotenv else { return true }
    return hasArray || asDotenv.hasPlainValue(where: \.hasAmbiguousEnd)
  }

  private var hasShellKeywords: Bool {
    ["fi", "esac", "done"].contains(where: hasLine(_:))
      || activeLines.contains { $0.reversed().starts(with: "{ )(".utf8) }
  }
}
