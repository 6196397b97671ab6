import KnobsDocument

/// The edits to a file that follow from a change to a struct: only the fields that changed, never the defaults.
struct FieldChanges {
  private(set) var edits: [ConfigEdit] = []
  private let dictionaries: Set<ConfigPath>
  private let file: ConfigValue
  private let touched: ConfigPath?

  /// `touched` is a key to be written even if it did not change.
  init(from old: ConfigValue?, to new: EncodedValue, file: ConfigValue, touching touched: ConfigPath?) {
    dictionaries = new.dictionaries
    self.file = file
    self.touched = touched
    visit(.root, old: old, new: new.value)
  }

  private mutating func visit(_ path: ConfigPath, old: ConfigValue?, new: ConfigValue?) {
    guard old != new || touched?.starts(with: path) == true else { return }
    guard let new else { return edits.append(.remove(path)) }
    if let old = old?.table, let new = new.table, !dictionaries.contains(path) {
      visitFields(of: path, old: old, new: new)
    } else if let old, file[path]?.covers(old) == true, new != .emptyTable {
      // Item by item, so that keys which the struct does not know stay in the items.
      edits += ConfigValue.edits(from: old, to: new, at: path)
    } else {
      edits.append(.set(path, new))
    }
  }

  private mutating func visitFields(of path: ConfigPath, old: ConfigTable, new: ConfigTable) {
    let count = edits.count
    for key in new.keys + old.keys.filter({ new[$0] == nil }) {
      visit(path.appending(.key(key)), old: old[key], new: new[key])
    }
    // A bad value stands where the struct should, and has to make way.
    if edits.count > count, let present = file[path]?.nonNull, present.table == nil {
      edits.insert(.set(path, .emptyTable), at: count)
    }
  }
}

extension ConfigValue {
  /// Whether this is `other`, but for keys that it has in addition and for whole numbers that stand for floats.
  fileprivate func covers(_ other: ConfigValue) -> Bool {
    switch (self, other) {
    case (.table(let mine), .table(let others)): others.allSatisfy { mine[$0.key]?.covers($0.value) == true }
    case (.list(let mine), .list(let others)):
      mine.count == others.count && zip(mine, others).allSatisfy { $0.covers($1) }
    case (.number(let mine), .number(let other)): mine == other || mine.asFloat == other
    default: self == other
    }
  }
}
