import KnobsGLib

/// What the commands of a file do that are no plain settings: they append, reset, share a line or have a condition.
struct SetCommandEffects {
  let dialect: SetCommandDialect

  func lines(of command: SetCommandScanner.Command) -> [PlacedLine] {
    let offset = command.span.lowerBound
    return command.parts.flatMap { words -> [PlacedLine] in
      guard let verb = words.first, !verb.isAmong(dialect.deferring) else { return [] }
      if let (name, effect) = change(by: words[...]) {
        let isKnown = command.hasKnownValues && words.dropFirst().drop { $0.hasPrefix("-") }.count <= 2
        return [
          PlacedLine(
            isKnown ? effect : .compute, of: name, at: offset, isConditional: command.isConditional)
        ]
      }
      let own = PlacedLine(.command(words), at: offset, isConditional: command.isConditional)
      let inner = innerWords(of: words)
      let changes = inner.indices.compactMap { change(by: inner[$0...]) }
      return [own] + changes.map { PlacedLine($1, of: $0, at: offset, isConditional: true) }
        + sources(among: inner, at: offset)
    }
  }

  /// Those of the commands among the arguments of another, which runs them if it sees fit.
  private func innerWords(of command: [String]) -> [String] {
    let words = command.dropFirst().flatMap { $0.holds(anyOf: " \t\n") ? $0.shellWords : [$0] }
    return words.contains { $0.isAmong(dialect.deferring) } ? [] : words
  }

  /// A file is as good as certain to be read if the only condition is that it is there.
  private func sources(among words: [String], at offset: Int) -> [PlacedLine] {
    let test = words.prefix { !dialect.sourcing.contains($0) }.filter { !["[", "]", "[[", "]]", "test"].contains($0) }
    return words.indices.filter { dialect.sourcing.contains(words[$0]) }.compactMap { index in
      guard let path = words[(index + 1)...].first(where: { !$0.hasPrefix("-") }) else { return nil }
      let isOnlyTested = test.count == 2 && ShellEffects.fileTests.contains(test[0]) && test[1] == path
      return PlacedLine(.command([words[index], path]), at: offset, isConditional: !isOnlyTested)
    }
  }

  private func change(by words: ArraySlice<String>) -> (String, SettingLine.Effect)? {
    guard let verb = words.first, dialect.isSetter(verb) else { return nil }
    let options = words.dropFirst().prefix { $0.hasPrefix("-") }
    let letters = Set(options.joined()).subtracting("-")
    let rest = words.dropFirst(1 + options.count)
    guard let name = rest.first.map(dialect.folded), !name.isAmong(dialect.otherKeys) else { return nil }
    if name.hasSuffix("!") { return (String(name.dropLast()), .modify) }
    if rest.count == 1, let (key, value) = dialect.setting(named: name, by: verb) { return (key, .set(.string(value))) }
    let special = letters.subtracting(dialect.scopeOptions + dialect.otherOptions)
    let hasScope = dialect.scopeOptions.isEmpty || !letters.isDisjoint(with: dialect.scopeOptions)
    if hasScope, !special.isDisjoint(with: dialect.resetOptions) { return (name, .reset) }
    guard hasScope, let text = rest.dropFirst().first else { return (name, .compute) }
    guard !special.isEmpty else { return (name, .set(.string(text))) }
    guard special == Set(dialect.appendOption) else {
      return (name, special.isDisjoint(with: dialect.appendOption) ? .compute : .modify)
    }
    guard !dialect.arrays.contains(name) else { return (name, .add(.string(text))) }
    return (name, .append(name.isAmong(dialect.appendsWithComma) ? "," + text : text))
  }
}
