import KnobsGLib

/// What a file's content tells of its format. It never tells a program's dialect, nor TOML or YAML.
package enum FormatDetector {
  private static let nameOfSettings: PCREPattern =
    #"(?i)(?:rc|conf|config|cfg|cnf|settings|options|prefs|defs)(?:\z|[._-])"#

  /// JSON, a shell's variables, keys and values for an unknown reader, or a foreign format. Nil if it tells nothing.
  ///
  /// Any line of prose or of commands is a word and more words, so that takes the file's `name` or very regular lines.
  package static func format(of bytes: [UInt8], name: String = "config") -> ConfigFormat? {
    guard let sample = FormatSample(bytes) else { return nil }
    if sample.isShellSettings { return .shell }
    if sample.interpreter == nil, sample.looksLikeJSON { return .json }
    if let reason = sample.foreignReason { return .foreign(reason) }
    if !sample.hasHeaders, sample.isMostlyWords {
      let isSettings = nameOfSettings.isFound(in: name) || (sample.hasOneWordEach && !name.hasSuffix(".txt"))
      let isScript = sample.hasLine(startingWith: "export ") || sample.hasLine(startingWith: "eval ")
      return isSettings && !isScript ? .spaced : .foreign(.noSettings)
    }
    guard sample.activeLines.isEmpty else { return sample.looksLikeINI ? .ini : nil }
    return (try? ConfigDocument(bytes: bytes, format: .ini))?.commentedDefaults.isEmpty == false ? .ini : nil
  }

  /// The format in which to read a file whose name speaks for `claimed`. Nil if its content is of another grammar.
  ///
  /// A mere syntax error is no veto: the file is then broken, and nothing is written to it.
  package static func format(of bytes: [UInt8], claimedAs claimed: ConfigFormat) -> ConfigFormat? {
    guard claimed.traits.isTextual, claimed.foreignReason == nil, let sample = FormatSample(bytes),
      !sample.activeLines.isEmpty
    else { return claimed }
    let lines = (claimed.syntax as? INISyntax)?.dialect
    let isShell = claimed.syntax is ShellSyntax
    if lines?.values == .dotenv, !sample.startsWithPlainHeader, sample.needsShell(ratherThan: claimed.syntax) {
      return .shell
    }
    if sample.interpreter != nil, !(sample.hasShellInterpreter && (isShell || lines?.values == .dotenv)) { return nil }
    if sample.startsWithTag || (sample.activeLines.first?.first == "{" && sample.parses(as: JSONSyntax())) {
      return nil
    }
    guard let lines, lines.hasBrackets else {
      return sample.startsWithPlainHeader || sample.isMostlyStrange(to: claimed) ? nil : claimed
    }
    let hasOtherBlocks = lines.hasUnknownReader && (sample.hasNestedHeaders || sample.hasBraces)
    return hasOtherBlocks || sample.isMostlyStrange(to: claimed) ? nil : claimed
  }
}

extension FormatSample {
  /// Whether it has several keys, each of them once, and nearly all with one word for a value.
  fileprivate var hasOneWordEach: Bool {
    let rows = activeLines.map { $0.split(whereSeparator: \.isBlank) }
    let isRegular = rows.count { $0.count <= 2 } * 4 >= rows.count * 3
    return rows.count > 1 && isRegular && Set(rows.compactMap(\.first)).count == rows.count
  }

  /// Whether the format passes over most of its lines, and more than a slip would explain.
  fileprivate func isMostlyStrange(to format: ConfigFormat) -> Bool {
    let strange = (try? format.syntax.parse(sampledText))?.warnings.count { $0.cause == .lineNotUnderstood } ?? 0
    return strange > 1 && strange * 2 > activeLines.count
  }
}
