// Where a row has several initializers, Swift says only that none of them matches. These match what is left, and so
// give the compiler a message that names the mistake.

extension TextRow {
  /// Names a key path of the wrong kind.
  @available(
    *, unavailable,
    message: "TextRow needs a var of type String or String?; for another type, add through: and a Conversion"
  )
  public init(
    _ title: String, _ keyPath: KeyPath<Root, some Any>, description: String? = nil, key: String? = nil,
    validate: (String) throws -> Void = { _ in }
  ) { fatalError() }
}

extension NumberRow {
  /// Names a key path of the wrong kind.
  @available(
    *, unavailable,
    message:
      "NumberRow needs a var of an integer type, Double or Float, optional or not, and a range and a step of that type"
  )
  public init(
    _ title: String, _ keyPath: KeyPath<Root, some Any>, in range: Any = 0, step: Any = 0, description: String? = nil,
    key: String? = nil
  ) { fatalError() }
}

extension ColorRow {
  /// Names a key path of the wrong kind.
  @available(*, unavailable, message: "ColorRow needs a var of type String or String?")
  public init(_ title: String, _ keyPath: KeyPath<Root, some Any>, description: String? = nil, key: String? = nil) {
    fatalError()
  }
}

extension FontRow {
  /// Names a key path of the wrong kind.
  @available(*, unavailable, message: "FontRow needs a var of type String or String?")
  public init(_ title: String, _ keyPath: KeyPath<Root, some Any>, description: String? = nil, key: String? = nil) {
    fatalError()
  }
}

extension PathRow {
  /// Names a key path of the wrong kind.
  @available(*, unavailable, message: "PathRow needs a var of type String or URL, optional or not")
  public init(
    _ title: String, _ keyPath: KeyPath<Root, some Any>, choosesFolder: Bool = false, description: String? = nil,
    key: String? = nil
  ) { fatalError() }
}

extension DurationRow {
  /// Names a key path of the wrong kind.
  @available(*, unavailable, message: "DurationRow needs a var of type Duration or Duration?")
  public init(
    _ title: String, _ keyPath: KeyPath<Root, some Any>, in range: Any = 0, description: String? = nil,
    key: String? = nil
  ) { fatalError() }
}

extension DateRow {
  /// Names a key path of the wrong kind.
  @available(*, unavailable, message: "DateRow needs a var of type Date or Date?")
  public init(_ title: String, _ keyPath: KeyPath<Root, some Any>, description: String? = nil, key: String? = nil) {
    fatalError()
  }
}
