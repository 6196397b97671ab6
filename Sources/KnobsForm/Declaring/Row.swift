/// A row of a ``Group``. A row of your own returns another row's `body`.
///
/// In the groups of an ``ItemsRow``, what a row calls the config is one item.
@MainActor
public protocol Row<Root> {
  /// The config type that the row's key path starts from.
  associatedtype Root: Codable & Equatable

  /// The row, with its kind erased.
  var body: AnyRow<Root> { get }
}

extension Row {
  /// This row, greyed out while a field, or a computed property, of the config is false.
  ///
  /// ```swift
  /// TextRow("Proxy", \.proxyHost).enabled(by: \.usesProxy)
  /// ```
  public func enabled(by condition: KeyPath<Root, Bool>) -> AnyRow<Root> {
    enabled { $0[keyPath: condition] }
  }

  /// This row, greyed out while `condition` is false.
  public func enabled(when condition: @escaping (Root) -> Bool) -> AnyRow<Root> {
    changed { $0.enabling.append(condition) }
  }

  /// This row, left out of its page and of search while `condition` is false. Its limits hold all the same.
  public func visible(when condition: @escaping (Root) -> Bool) -> AnyRow<Root> {
    changed { $0.showing.append(condition) }
  }

  /// This row with a rule across fields, which throws what would be accepted.
  ///
  /// A change that breaks it is refused, whichever field it is made to. In a file, it costs this row's value.
  ///
  /// ```swift
  /// NumberRow("Lowest Port", \.low).validated { if $0.low > $0.high { throw InvalidValue("At most \($0.high)") } }
  /// ```
  public func validated(_ rule: @escaping @MainActor (Root) throws -> Void) -> AnyRow<Root> {
    changed { $0.rules.append(CrossFieldRule(rule)) }
  }

  /// This row, whose key once had another name or place.
  ///
  /// The former key is read while the present one is absent, and renamed when this setting is next saved. It is a
  /// whole key, or a name in the same table.
  public func formerly(_ key: String) -> AnyRow<Root> {
    changed { $0.formerKeys.append(FormerName(key)) }
  }

  /// The same for a key whose value had another unit or type. `convert` makes the field's value of it, or throws.
  ///
  /// ```swift
  /// NumberRow("Size", \.bytes).formerly("kilobytes") { (old: Int) in old * 1000 }
  /// ```
  public func formerly<Old: Decodable, New: Encodable>(_ key: String, convert: @escaping (Old) throws -> New) -> AnyRow<
    Root
  > {
    changed { $0.formerKeys.append(FormerName(key, convert: convert)) }
  }

  /// This row, whose field changes only on Enter or when the user leaves it, and not with each keystroke.
  public func appliesOnCommit() -> AnyRow<Root> {
    changed { $0.style.appliesOnCommit = true }
  }

  /// This row with a unit after its control, such as "px" or "days".
  public func unit(_ unit: String) -> AnyRow<Root> {
    changed { $0.style.unit = unit }
  }

  /// This row with a text that its field shows while it is empty, such as "Never".
  public func placeholder(_ text: String) -> AnyRow<Root> {
    changed { $0.style.placeholder = text }
  }

  /// This list, dictionary or set, with its members on the page itself and not on a sub-page.
  public func inline() -> AnyRow<Root> {
    changed { $0.style.isInline = true }
  }

  /// This list or dictionary, with a title of its own for the button that adds to it, and for an item that has none.
  ///
  /// ```swift
  /// ItemsRow(…).labels(add: "Add Account", item: "Unnamed Account")
  /// ```
  public func labels(add: String, item: String? = nil) -> AnyRow<Root> {
    changed { ($0.style.addTitle, $0.style.itemName) = (add, item) }
  }

  private func changed(by change: (inout AnyRow<Root>) -> Void) -> AnyRow<Root> {
    var row = body
    change(&row)
    return row
  }
}

typealias Condition<Root> = (Root) -> Bool

/// A rule across fields. It is a class so that it can be told from the others.
@MainActor
final class CrossFieldRule<Root> {
  let check: @MainActor (Root) throws -> Void

  init(_ check: @escaping @MainActor (Root) throws -> Void) {
    self.check = check
  }
}
