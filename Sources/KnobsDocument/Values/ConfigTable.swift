/// Keys with values, in the order of the file. The order does not count for equality, unless ``isOrdered``.
package struct ConfigTable: Sendable {
  private var index: KeyIndex = KeyIndex()
  package private(set) var values: [ConfigValue] = []

  /// Whether its reader heeds the order, as ssh does that of hosts. Its keys can then be moved.
  package var isOrdered: Bool = false

  package init() {}

  package init(_ entries: some Sequence<(String, ConfigValue)>) {
    for (key, value) in entries { self[key] = value }
  }

  /// A table of those fields that have a value.
  package init(omittingNil fields: [(String, ConfigValue?)]) {
    for (key, value) in fields { self[key] = value }
  }

  init(index: KeyIndex, values: [ConfigValue]) {
    self.index = index
    self.values = values
  }

  package var keys: [String] { index.keys }

  package subscript(key: String) -> ConfigValue? {
    get { index.position(of: key).map { values[$0] } }
    set {
      switch (index.position(of: key), newValue) {
      case (let position?, let value?):
        values[position] = value
      case (let position?, nil):
        index.remove(at: position)
        values.remove(at: position)
      case (nil, let value?):
        index.append(key)
        values.append(value)
      case (nil, nil):
        break
      }
    }
  }
}

extension ConfigTable: RandomAccessCollection, Equatable {
  package var startIndex: Int { 0 }
  package var endIndex: Int { values.count }
  package subscript(position: Int) -> (key: String, value: ConfigValue) { (index.keys[position], values[position]) }

  package static func == (left: ConfigTable, right: ConfigTable) -> Bool {
    guard left.count == right.count else { return false }
    // Arrays that share their storage compare at once, which is what makes an untouched subtree free to compare.
    if left.index.hasSameOrder(as: right.index) {
      return left.values == right.values
    }
    if left.isOrdered || right.isOrdered { return false }
    return left.allSatisfy { right[$0.key] == $0.value }
  }
}
