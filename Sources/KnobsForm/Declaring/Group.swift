/// Rows that stand together in one frame, under a heading.
@MainActor
public struct Group<Root: Codable & Equatable> {
  let title: String
  let description: String?
  private(set) var rows: [AnyRow<Root>]

  /// Makes a group. `description` stands under its title.
  public init(_ title: String = "", description: String? = nil, @RowBuilder<Root> rows: () -> [AnyRow<Root>]) {
    self.title = title
    self.description = description
    self.rows = rows()
  }

  /// Makes a group for the fields of an optional struct, which is shown while that is not nil.
  ///
  /// `new` gives the fields that the file lacks, unless the struct has `HasDefaults`.
  ///
  /// ```swift
  /// Group("Proxy", in: \.proxy, new: Proxy()) { TextRow("Host", \.host) }
  /// ```
  public init<Value: Codable & Equatable>(
    _ title: String = "", in keyPath: WritableKeyPath<Root, Value?>, new: Value, description: String? = nil,
    @RowBuilder<Value> rows: () -> [AnyRow<Value>]
  ) {
    self.title = title
    self.description = description
    self.rows = rows().map(Part(get: { $0[keyPath: keyPath] }, set: { $0[keyPath: keyPath] = $1 }, new: new).lift)
  }

  /// Makes a group for the struct that one case of an enum holds, which is shown while the enum has that case.
  ///
  /// ```swift
  /// Group("Proxy", in: \.route, case: Route.manual, new: Proxy()) { TextRow("Host", \.host) }
  /// ```
  public init<Whole: Equatable, Value: Codable & Equatable>(
    _ title: String = "", in keyPath: WritableKeyPath<Root, Whole>, case embed: @escaping (Value) -> Whole, new: Value,
    description: String? = nil, @RowBuilder<Value> rows: () -> [AnyRow<Value>]
  ) {
    let payload = { (root: Root) -> Value? in
      let child = Mirror(reflecting: root[keyPath: keyPath]).children.first?.value
      // A payload with a label comes in a tuple.
      let value = child as? Value ?? child.flatMap { Mirror(reflecting: $0).children.first?.value as? Value }
      return value.flatMap { embed($0) == root[keyPath: keyPath] ? $0 : nil }
    }
    self.title = title
    self.description = description
    self.rows = rows().map(Part(get: payload, set: { $0[keyPath: keyPath] = embed($1) }, new: new).lift)
  }

  /// This group, left out of its page and of search while `condition` is false.
  public func visible(when condition: @escaping (Root) -> Bool) -> Group {
    var group = self
    group.rows = rows.map { $0.visible(when: condition) }
    return group
  }

  /// This group, with its rows greyed out while `condition` is false.
  public func enabled(when condition: @escaping (Root) -> Bool) -> Group {
    var group = self
    group.rows = rows.map { $0.enabled(when: condition) }
    return group
  }
}
