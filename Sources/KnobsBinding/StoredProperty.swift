@_spi(Reflection) import Swift

/// A stored property of a struct, found by reflection. It can be replaced even if it is a `let`.
package struct StoredProperty<Root> {
  package let name: String
  private let keyPath: PartialKeyPath<Root>

  /// Those that hold a closure or a weak reference are left out. A type that is no struct has none.
  package static var all: [StoredProperty] {
    var properties: [StoredProperty] = []
    // The library's own constant for this is not safe under concurrency checking.
    let ignoreUnknown = _EachFieldOptions(rawValue: 1 << 1)
    _forEachFieldWithKeyPath(of: Root.self, options: ignoreUnknown) { name, keyPath in
      properties.append(StoredProperty(name: String(cString: name), keyPath: keyPath))
      return true
    }
    return properties
  }

  package var type: Any.Type { Swift.type(of: keyPath).valueType }

  package func value(in root: Root) -> Any { root[keyPath: keyPath] }

  /// `root` with another value for this property. A value of another type changes nothing.
  package func replaced(by value: Any, in root: Root) -> Root {
    guard let offset = MemoryLayout<Root>.offset(of: keyPath) else { return root }
    var root = root
    func store<Value>(as _: Value.Type) {
      guard let value = value as? Value else { return }
      withUnsafeMutablePointer(to: &root) {
        (UnsafeMutableRawPointer($0) + offset).assumingMemoryBound(to: Value.self).pointee = value
      }
    }
    _openExistential(type, do: store)
    return root
  }
}
