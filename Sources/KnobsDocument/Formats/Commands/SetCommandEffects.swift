import KnobsGLib

/// What the commands of a file do that are no plain settings: they append, reset, share a line or have a condition.
struct SetCommandEffects {
  let dialect: SetCommandDialect

  func lines(of command: SetCommandScanner.Command) -> [PlacedLine] {
    let offset = command.span.lowerBound
    return command.parts.flatMap { words -> [PlacedLine] in
      guard let verb = words.first, !verb.isAmong(dialect.deferring) else { return [] }
      if let (name, effect) = change(by: words[...]) {
        return [PlacedLine(effect, of: name, at: offset, isConditional: command.isConditional)]
      }
      let own = PlacedLine(.command(words), at: offset, isConditional: command.isConditional)
      return [own] + changes(within: words).map { PlacedLine($1, of: $0, at: offset, isConditional: true) }
    }
  }

  /// Those among the arguments of another command, which runs them if it sees fit.
  private func changes(within command: [String]) -> [(String, SettingLine.Effect)] {
    let words = command.dropFirst().flatMap { $0.holds(anyOf: " \t\n") ? $0.shellWords : [$0] }
    guard !words.contains(where: { $0.isAmong(dialect.deferring) }) else { return [] }
    return words.indices.compactMap { change(by: words[$0...]) }
  }

  private func change(by words: ArraySlice<String>) -> (String, SettingLine.Effect)? {
    guard words.first.map(dialect.setters.contains) == true else { return nil }
    let options = words.dropFirst().prefix { $0.hasPrefix("-") }
    let letters = Set(options.joined()).subtracting("-")
    let rest = words.dropFirst(1 + options.count)
    guard let name = rest.first else { return nil }
    let special = letters.subtracting(dialect.scopeOptions + dialect.otherOptions)
    let hasScope = dialect.scopeOptions.isEmpty || !letters.isDisjoint(with: dialect.scopeOptions)
    if hasScope, !special.isDisjoint(with: dialect.resetOptions) { return (name, .reset) }
    guard hasScope, let text = rest.dropFirst().first else { return (name, .compute) }
    guard !special.isEmpty else { return (name, .set(.string(text))) }
    guard special == Set(dialect.appendOption) else { return (name, .compute) }
    return (name, .append(name.isAmong(dialect.appendsWithComma) ? "," + text : text))
  }
}
