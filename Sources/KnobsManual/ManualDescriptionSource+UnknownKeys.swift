import KnobsDescription
import KnobsDocument
import KnobsGLib

/// Tells of keys and values that the manual does not have, with the one that may have been meant.
extension ManualDescriptionSource {
  package func warning(about path: ConfigPath) -> ValueWarning? {
    let keys = path.keys
    guard let key = keys.last, !isKnown(keys) else { return nil }
    let table = Array(keys.dropLast())
    let (own, borrowed) = entries(in: table)
    let dotted = keys.joined(separator: ".")
    let nearest =
      key.nearest(among: (own + borrowed).map(\.key))
      ?? dotted.nearest(among: dottedKeys)
    // A section that the manual knows nothing of may be another program's.
    let isCertain = !conventions.isGuessed && !(own + borrowed).isEmpty
    guard isCertain || nearest != nil else { return nil }
    let elsewhere = dottedKeys.first { $0.hasSuffix("." + key) || $0 == key }
    return .notInManual(key, nearest: nearest ?? elsewhere)
  }

  /// A manual seldom names every value, so only a near miss is worth a word.
  package func warning(about text: String, at path: ConfigPath) -> ValueWarning? {
    guard let key = path.lastKey, let entry = entry(for: key, in: path.parent.keys) else { return nil }
    let known = entry.kind == .toggle ? ["true", "false"] : entry.choices
    guard BooleanWord(text) == nil, text.allSatisfy(\.isLetter), let nearest = text.nearest(among: known) else {
      return nil
    }
    let isNamed = entry.help.lowercased().split { !$0.isLetter }.contains(text.lowercased()[...])
    return isNamed || nearest.lowercased() == text.lowercased() ? nil : .valueNotInManual(text, nearest: nearest)
  }

  /// What lies inside a known setting is that setting's business.
  private func isKnown(_ keys: [String]) -> Bool {
    if keys.joined(separator: ".").matches(anyOf: conventions.unlisted) { return true }
    return keys.indices.contains { index in
      let table = Array(keys[..<index])
      return (entry(for: keys[index], in: table) ?? manual.family(of: keys[index], in: table)) != nil
    }
  }
}
