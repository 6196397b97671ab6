/// What a config file holds, whatever its format.
///
/// Strings and keys compare by bytes, because Swift's equality would take two spellings of "é" for the same key.
package enum ConfigValue: Sendable {
  case null
  case bool(Bool)
  case number(ConfigNumber)
  case string(String)
  /// A TOML date or time, as written.
  case date(String)
  case list([ConfigValue])
  case table(ConfigTable)

  package static func integer(_ value: some BinaryInteger) -> ConfigValue { .number(ConfigNumber(value)) }
  package static func float(_ value: Double) -> ConfigValue { .number(ConfigNumber(value)) }
  package static var emptyTable: ConfigValue { .table(ConfigTable()) }

  package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  package var number: ConfigNumber? { if case .number(let value) = self { value } else { nil } }
  package var string: String? { if case .string(let value) = self { value } else { nil } }
  package var list: [ConfigValue]? { if case .list(let value) = self { value } else { nil } }
  package var table: ConfigTable? { if case .table(let value) = self { value } else { nil } }

  package var isScalar: Bool {
    switch self {
    case .list, .table: false
    default: true
    }
  }

  /// The kind of value, for a message: "a list".
  package var kindName: String {
    switch self {
    case .null: "null"
    case .bool: "true or false"
    case .number(let number): number.isInteger ? "a whole number" : "a number"
    case .string: "text"
    case .date: "a date"
    case .list: "a list"
    case .table: "a table"
    }
  }

  package subscript(step: ConfigPath.Step) -> ConfigValue? {
    switch (self, step) {
    case (.table(let table), .key(let key)): table[key]
    case (.list(let items), .index(let index)): items.indices.contains(index) ? items[index] : nil
    default: nil
    }
  }

  package subscript(path: ConfigPath) -> ConfigValue? {
    path.steps.reduce(self) { value, step in value?[step] }
  }
}

extension ConfigValue: Hashable {
  package static func == (left: ConfigValue, right: ConfigValue) -> Bool {
    switch (left, right) {
    case (.null, .null): true
    case (.bool(let left), .bool(let right)): left == right
    case (.number(let left), .number(let right)): left == right
    case (.string(let left), .string(let right)), (.date(let left), .date(let right)): left.hasSameBytes(as: right)
    case (.list(let left), .list(let right)): left == right
    case (.table(let left), .table(let right)): left == right
    default: false
    }
  }

  package func hash(into hasher: inout Hasher) {
    switch self {
    case .null: break
    case .bool(let flag): hasher.combine(flag)
    case .number(let number): hasher.combine(number.isInteger ? number.text : "")
    case .string(let text), .date(let text): hasher.combine(text)
    case .list(let items): hasher.combine(items)
    case .table(let table): hasher.combine(table.count)
    }
  }
}

extension String {
  package func hasSameBytes(as other: String) -> Bool {
    // Equal texts of one length are the same bytes, unless they have combining marks in another order.
    let count = utf8.count
    return count == other.utf8.count && self == other && (utf16.count == count || utf8.elementsEqual(other.utf8))
  }
}

extension ConfigValue {
  /// The same tree with each scalar replaced.
  func mappingScalars(depth: Int = 0, _ transform: (ConfigValue) throws(DocumentError) -> ConfigValue)
    throws(DocumentError) -> ConfigValue
  {
    guard depth <= Self.depthLimit else { throw .tooDeep }
    guard let children = list ?? table?.values else { return try transform(self) }
    let mapped = try children.map { (child) throws(DocumentError) in
      try child.mappingScalars(depth: depth + 1, transform)
    }
    return table.map { .table(ConfigTable(zip($0.keys, mapped))) } ?? .list(mapped)
  }
}
