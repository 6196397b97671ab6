/// The values that a file must hold after an edit.
///
/// With aliases it is about the values as they are written: that way aliases follow their anchor, and nothing else
/// may change.
struct Intention {
  private let edit: ConfigEdit
  private let site: Site

  init(_ edit: ConfigEdit, at site: Site) {
    self.edit = edit
    self.site = site
  }

  func isMet(by new: Node) throws(DocumentError) -> Bool {
    let old = site.root
    guard old.hasReferences || new.hasReferences else {
      return try leads(edit, from: old.value, to: new.value)
    }
    guard try leads(edit, from: old.ownValues, to: new.ownValues),
      try leads(editOfAliasNames(), from: old.aliasNames, to: new.aliasNames)
    else { return false }
    guard case .move = edit else { return true }
    // A move past a second anchor of the same name would give an alias another meaning.
    let list = edit.path.parent
    return try old.value.applying([edit])[list] == new.value[list]
  }

  /// What is written anew has no aliases.
  private func editOfAliasNames() throws(DocumentError) -> ConfigEdit {
    switch edit {
    case .set(let path, let value): .set(path, try value.mappingScalars { _ in .null })
    case .insert(let path, let value): .insert(path, try value.mappingScalars { _ in .null })
    case .remove, .move, .rename: edit
    }
  }

  private func leads(_ edit: ConfigEdit, from old: ConfigValue, to new: ConfigValue) throws(DocumentError) -> Bool {
    var expected = try old.applying([edit])
    if case .move = edit { return expected == new }
    // Where a new key of an ordered table goes is the format's business.
    if site.root.innerChildren.contains(where: \.isOrdered) {
      expected = expected.ignoringOrder(like: new)
    }
    guard case .remove = edit else { return expected == new }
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

extension ConfigValue {
  /// These values, with the keys of each ordered table at the top in the order that `other` has them in.
  fileprivate func ignoringOrder(like other: ConfigValue) -> ConfigValue {
    mappingMembers { step, member in
      guard let table = member.table,
        let model = other[step]?.table,
        model.isOrdered
      else { return member }
      let keys = (model.keys + table.keys).withoutRepeats()
      return .table(ConfigTable(omittingNil: keys.map { ($0, table[$0]) }))
    }
  }
}
