/// What a manual or a schema says of a key, which settles some doubts.
package struct KeyHints {
  /// Whether it has the key at this place.
  package var isDocumented: Bool
  /// The truth word that it gives for the key.
  package var truthWord: String?

  package init(isDocumented: Bool = false, truthWord: String? = nil) {
    self.isDocumented = isDocumented
    self.truthWord = truthWord
  }
}

/// One elementary edit, before it is made.
struct ProposedChange {
  /// Its value is as the format would store it.
  let edit: ConfigEdit

  /// As far as the edit's path exists.
  let site: EditSite
  let hints: KeyHints
  /// What the user has said of the variables in its texts.
  let expansion: Expansion?

  var newValue: ConfigValue? {
    switch edit {
    case .set(_, let value), .write(_, let value, _), .insert(_, let value): value
    case .remove, .move, .rename: nil
    }
  }

  /// The node that gets a new value.
  var replaced: Node? {
    if case .set(let path, _) = edit, site.path == path { site.node } else { nil }
  }

  var oldSpelling: String? { replaced.map { site.text.string($0.span) } }

  /// The texts in the new value, but for the one that is there already.
  var newTexts: [String] {
    guard let newValue else { return [] }
    let texts = newValue.paths(ofTextsWhere: { _ in true }).compactMap { newValue[$0]?.string }
    return texts.filter { .string($0) != replaced?.scalar }
  }

  /// Of the lines that build up a variable, as for `PATH`, only the last is shown.
  var removalOfBuiltUpVariable: Doubt? {
    guard case .remove(let path) = edit, let name = path.lastKey else { return nil }
    let usesEarlier = site.node.withOverridden.dropLast().contains {
      site.text.value(at: $0.span, uses: name)
    }
    return usesEarlier ? .builtUp(name) : nil
  }
}
