/// Why the reader of an INI file might not take an edit as it is meant.
struct INIDoubts {
  let syntax: INISyntax
  let change: ProposedChange

  private var dialect: INIDialect { syntax.dialect }

  var first: Doubt? {
    if let doubt = dotsInNewSection { return doubt }
    if dialect.hasUnknownReader { return PlainEditRules(syntax: syntax, change: change).doubt }
    if let option = dialect.names.lockOption, change.site.trail.contains(where: \.isLocked) {
      return .locked(mark: "[$\(option)]")
    }
    if dialect.quoting.expansion != nil || dialect.values == .dotenv, let doubt = change.removalOfBuiltUpVariable {
      return doubt
    }
    return change.newTexts.firstNonNil {
      unknownSpecifier(in: $0) ?? possibleExpansion(in: $0) ?? disagreement(about: $0) ?? otherTruthWord($0)
        ?? possibleList($0)
    }
  }

  /// `a.b.c` may be `c` in `[a.b]`, unless the file or its manual has such keys.
  private var dotsInNewSection: Doubt? {
    let (root, names) = (change.site.root, change.edit.path.keys)
    guard dialect.sections == .flat, change.site.path.isRoot, !change.hints.isDocumented, names.count == 2,
      names[1].holds(anyOf: "."), !root.innerChildren.contains(where: { $0.keys.contains { $0.holds(anyOf: ".") } })
    else { return nil }
    let isUsual = String(names[1].prefix { $0 != "." }).isAmong(dialect.dottedKeys)
    return isUsual ? nil : .dotsInNewSection(names[0], key: names[1])
  }

  /// Without an old value, nothing tells a switch from a text.
  private func otherTruthWord(_ text: String) -> Doubt? {
    guard dialect.words.isOnlyPair, change.replaced == nil, !change.hints.isDocumented, let flag = Bool(text),
      let usual = BooleanWord(dialect.words.wordForTrue)?.word(for: flag), usual != text
    else { return nil }
    return .otherTruthWord(text, usual: usual)
  }

  private func possibleList(_ text: String) -> Doubt? {
    let old = change.replaced?.scalar?.string ?? ""
    return dialect.listPattern?.isFound(in: text) == true && !old.holds(anyOf: ",") ? .mayBeList : nil
  }

  private func unknownSpecifier(in text: String) -> Doubt? {
    guard !dialect.specifiers.isEmpty else { return nil }
    // Each piece follows a percent sign that is not written twice.
    let pieces = text.replacing("%%", with: "").split(separator: "%", omittingEmptySubsequences: false).dropFirst()
    let letters = pieces.compactMap(\.utf8.first).filter { $0.isLetter || $0.isDigit }
    return letters.first { !dialect.specifiers.contains($0) }.map { .unknownSpecifier("%\(Unicode.Scalar($0))") }
  }

  private func disagreement(about text: String) -> Doubt? {
    guard dialect.values == .dotenv else { return nil }
    return DotenvRules.doubt(about: text, like: change.oldSpelling ?? "", expansion: change.expansion)
  }

  private func possibleExpansion(in text: String) -> Doubt? {
    guard dialect.quoting.asksToExpand, change.expansion == nil else { return nil }
    return ShellQuoting.isAmbiguous(text.trimmingPrefix("~").description, replacing: change.oldSpelling ?? "")
      ? .mayBeExpanded : nil
  }
}
