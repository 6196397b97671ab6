import KnobsDocument

/// Keeps what an app has put into the fields that no file has, when its config is decoded anew.
struct UncodedFields<Value> {
  /// What the app has.
  let own: Value
  /// What decoding has made of that, twice. A field in which the two differ, such as a new UUID, is not from the file.
  let read: (Value, Value)

  /// Carries each field over that does not survive coding, unless the initializer has derived it from what changed.
  func carried(into decoded: Value) -> Value {
    guard !areEqual(own, read.0) else { return decoded }
    if let container = decoded as? any UncodedContainer, type(of: container) == Value.self {
      return container.carrying(UncodedFields<Any>(own: own, read: (read.0, read.1))) as? Value ?? decoded
    }
    let encoded = ConfigValue(encodingIfPossible: decoded)
    return StoredProperty<Value>.all.reduce(decoded) { result, property in
      let (mine, theirs) = (property.value(in: own), property.value(in: decoded))
      let (first, second) = (property.value(in: read.0), property.value(in: read.1))
      guard mine is any Equatable, !areEqual(mine, first) else { return result }
      let copied = property.replaced(by: mine, in: result)
      guard ConfigValue(encodingIfPossible: copied) == encoded else {
        let inner = UncodedFields<Any>(own: mine, read: (first, second))
        return property.replaced(by: inner.carried(into: theirs, as: property.type), in: result)
      }
      let isDerived = !areEqual(theirs, first) && areEqual(first, second)
      return isDerived ? result : copied
    }
  }

  private func areEqual(_ one: Any, _ other: Any) -> Bool { (one as? any Equatable)?.equals(other) ?? false }
}

extension UncodedFields where Value: Decodable {
  init?(of own: Value, encoded: ConfigValue?) {
    func decoded() -> Value? { try? ConfigDecoder.decode(complete: encoded) as Value }
    guard let first = decoded(), let second = decoded() else { return nil }
    self.init(own: own, read: (first, second))
  }
}

extension UncodedFields<Any> {
  fileprivate func carried(into decoded: Any, as type: Any.Type) -> Any {
    func carry<Typed>(_: Typed.Type) -> Any {
      guard let decoded = decoded as? Typed, let typed = cast(to: Typed.self) else { return decoded }
      return typed.carried(into: decoded)
    }
    return _openExistential(type, do: carry)
  }

  fileprivate func cast<Typed>(to _: Typed.Type) -> UncodedFields<Typed>? {
    guard let own = own as? Typed, let first = read.0 as? Typed, let second = read.1 as? Typed else { return nil }
    return UncodedFields<Typed>(own: own, read: (first, second))
  }
}

extension UncodedFields {
  /// The same for a member of each of its values. Nil unless all have it.
  fileprivate func member<Member>(_ find: (Value) -> Member?) -> UncodedFields<Member>? {
    guard let own = find(own), let first = find(read.0), let second = find(read.1) else { return nil }
    return UncodedFields<Member>(own: own, read: (first, second))
  }
}

private protocol UncodedContainer {
  func carrying(_ fields: UncodedFields<Any>) -> Any
}

extension Optional: UncodedContainer {
  fileprivate func carrying(_ fields: UncodedFields<Any>) -> Any {
    map { fields.cast(to: Self.self)?.member { $0 }?.carried(into: $0) ?? $0 } as Any
  }
}

extension Dictionary: UncodedContainer {
  fileprivate func carrying(_ fields: UncodedFields<Any>) -> Any {
    let typed = fields.cast(to: Self.self)
    return Dictionary(
      uniqueKeysWithValues: map { key, value in (key, typed?.member { $0[key] }?.carried(into: value) ?? value) })
  }
}

extension Array: UncodedContainer {
  fileprivate func carrying(_ fields: UncodedFields<Any>) -> Any {
    guard let typed = fields.cast(to: Self.self) else { return self }
    // An id that is not coded is new at each decoding, and tells nothing.
    let hasIDs = typed.read.0.map(Self.id) == typed.read.1.map(Self.id)
    func items(_ list: Self) -> [ListItemMatcher.Item] {
      list.map {
        ListItemMatcher.Item(ConfigValue(encodingIfPossible: $0) ?? .null, id: hasIDs ? Self.id(of: $0) : nil)
      }
    }
    let origins = ListItemMatcher(from: items(typed.read.0), to: items(self)).origins
    return zip(self, origins).map { item, origin in
      origin.flatMap { index in typed.member { $0.dropFirst(index).first } }?.carried(into: item) ?? item
    }
  }

  private static func id(of item: Element) -> AnyHashable? { (item as? any Identifiable)?.erasedID }
}

extension Equatable {
  fileprivate func equals(_ other: Any) -> Bool { other as? Self == self }
}
