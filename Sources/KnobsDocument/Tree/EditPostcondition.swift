/// The values that a file must hold after some edits. `site` is that of the last.
///
/// With aliases it is about the values as they are written: that way aliases follow their anchor, and nothing else
/// may change.
struct EditPostcondition {
  let edits: [ConfigEdit]
  let site: EditSite

  /// Whether a new text may read back as another. For an unknown reader, Knobs' own reading is only a guess.
  let takesAnyReading: Bool

  func isMet(by new: Node) throws(DocumentError) -> Bool {
    let old = site.root
    guard old.hasReferences || new.hasReferences else {
      return try leads(
        takesAnyReading ? edits.map { $0.withTexts(of: new.value) } : edits, from: old.value, to: new.value)
    }
    guard try leads(edits, from: old.ownValues, to: new.ownValues),
      try leads(edits.map(Self.editOfAliasNames), from: old.aliasNames, to: new.aliasNames)
    else { return false }
    guard case .move(let item, _)? = edits.last else { return true }
    // A move past a second anchor of the same name would give an alias another meaning.
    return try old.value.applying(edits)[item.parent] == new.value[item.parent]
  }

  /// What is written anew has no aliases.
  private static func editOfAliasNames(_ edit: ConfigEdit) throws(DocumentError) -> ConfigEdit {
    switch edit {
    case .set(let path, let value): .set(path, try value.mappingScalars { _ in .null })
    case .insert(let path, let value): .insert(path, try value.mappingScalars { _ in .null })
    case .write, .remove, .move, .rename: edit
    }
  }

  private func leads(_ edits: [ConfigEdit], from old: ConfigValue, to new: ConfigValue) throws(DocumentError) -> Bool {
    var expected = try old.applying(edits)
    if case .move? = edits.last { return expected == new }
    // Where a new key of an ordered table goes is the format's business.
    if site.root.innerChildren.contains(where: \.isOrdered) {
      expected = expected.ignoringOrder(like: new)
    }
    guard case .remove? = edits.last else { return expected == new }
    // What has no text of its own goes with its last key or item, and a key that is no longer repeated is no list.
    var outer = site.parent
    while !outer.path.isRoot, !outer.node.hasOwnText {
      let path = outer.path
      if let items = expected[path]?.list, items.count == 1, new[path] == items[0] {
        try expected.apply(.set(path, items[0]))
      } else if expected[path]?.isEmptyContainer == true, new[path] == nil {
        try expected.apply(.remove(path))
      }
      outer = outer.parent
    }
    return expected == new
  }
}

extension ConfigEdit {
  /// The same edit, with each of its texts replaced by the one that `values` has in its place.
  fileprivate func withTexts(of values: ConfigValue) -> ConfigEdit {
    func replacing(_ value: ConfigValue, by read: ConfigValue?) -> ConfigValue {
      guard value.isScalar else { return value.mappingMembers { replacing($1, by: read?[$0]) } }
      return read?.string.map(ConfigValue.string) ?? value
    }
    return switch self {
    case .set(let path, let value): .set(path, replacing(value, by: values[path]))
    case .insert(let path, let value): .insert(path, replacing(value, by: values[path]))
    case .write, .remove, .move, .rename: self
    }
  }
}

extension ConfigValue {
  /// These values, with the keys of each ordered table at the top in the order that `other` has them in.
  fileprivate func ignoringOrder(like other: ConfigValue) -> ConfigValue {
    mappingMembers { step, member in
      guard let table = member.table, let model = other[step]?.table, model.isOrdered else { return member }
      let keys = (model.keys + table.keys).uniqued()
      return .table(ConfigTable(omittingNil: keys.map { ($0, table[$0]) }))
    }
  }
}

extension Node {
  /// The values that stand in the text, with null in the place of each alias.
  fileprivate var ownValues: ConfigValue { asWritten { $0.alias == nil ? $0.value : .null } }

  /// The name of each alias, with null in the place of all other values.
  fileprivate var aliasNames: ConfigValue {
    asWritten { $0.alias.map { .string($0.name) } ?? .null }
  }

  /// The tree with merge keys as ordinary keys, and what `leaf` makes of each scalar and alias.
  private func asWritten(_ leaf: (Node) -> ConfigValue) -> ConfigValue {
    guard alias == nil, scalar == nil else { return leaf(self) }
    guard let written else { return assemble((0..<childCount).map { members.passingNode(at: $0).asWritten(leaf) }) }
    return .table(ConfigTable(written.map { ($0.key, $0.node.asWritten(leaf)) }))
  }
}
