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
  indirect case table(ConfigTable)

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

  /// Whether this is a list without items or a table without keys.
  package var isEmptyContainer: Bool { list?.isEmpty ?? table?.isEmpty ?? false }

  /// This value, unless it is null.
  package var nonNull: ConfigValue? { self == .null ? nil : self }

  package var type: ValueType {
    switch self {
    case .null: .null
    case .bool: .bool
    case .number(let number): number.isInteger ? .wholeNumber : .number
    case .string: .text
    case .date: .date
    case .list: .list
    case .table: .table
    }
  }

  /// The keys of a table or the indexes of a list.
  package var steps: [ConfigPath.Step] {
    switch self {
    case .table(let table): table.keys.map { .key($0) }
    case .list(let items): items.indices.map { .index($0) }
    default: []
    }
  }

  /// A table or a list with each of its values replaced. A scalar stays as it is.
  package func mappingMembers<Failure>(
    _ transform: (ConfigPath.Step, ConfigValue) throws(Failure) -> ConfigValue
  ) throws(Failure) -> ConfigValue {
    var mapped: [ConfigValue] = []
    for (step, member) in zip(steps, list ?? table?.values ?? []) {
      mapped.append(try transform(step, member))
    }
    return switch self {
    case .table(let table): .table(ConfigTable(zip(table.keys, mapped)))
    case .list: .list(mapped)
    default: self
    }
  }

  /// The same tree without the keys and the items that are null.
  package var withoutNulls: ConfigValue {
    switch self {
    case .list(let items):
      return .list(items.compactMap { $0.nonNull?.withoutNulls })
    case .table(let table):
      let members = table.map { ($0.key, $0.value.nonNull?.withoutNulls) }
      return .table(ConfigTable(omittingNil: members))
    default:
      return self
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
    case .number(let number): hasher.combine(number)
    case .string(let text), .date(let text): hasher.combine(text)
    case .list(let items): hasher.combine(items)
    case .table(let table): hasher.combine(table.count)
    }
  }
}

extension ConfigValue {
  /// The same tree with each scalar replaced.
  func mappingScalars(
    depth: Int = 0, _ transform: (ConfigValue) throws(DocumentError) -> ConfigValue
  ) throws(DocumentError) -> ConfigValue {
    guard depth <= Self.depthLimit else { throw DocumentError(.tooDeep) }
    guard !isScalar else { return try transform(self) }
    return try mappingMembers { (_, member) throws(DocumentError) in
      try member.mappingScalars(depth: depth + 1, transform)
    }
  }
}
