import KnobsDocument

/// Tells whether a key path such as `\.tags[0]` or `\.proxy!.host` can be read. A file decides that, and must not make
/// the app trap.
@MainActor
final class KeyPathGuard<Root: Codable> {
  /// The keys and items that a config must have.
  private var needs: [ConfigPath] = []
  private let findNeeds: (Root) -> [ConfigPath]

  init<Value: Codable>(_ keyPath: WritableKeyPath<Root, Value>, probes: [Value]) {
    findNeeds = { defaults in
      guard MemoryLayout<Root>.offset(of: keyPath) == nil, let whole = try? EncodedValue(defaults),
        whole.hasVariableParts,
        Self.mayTrap(keyPath, in: defaults)
      else { return [] }
      let encoded = whole.value
      let others = keyPath.encodings(of: defaults, with: probes + madeUpProbes(around: defaults[keyPath: keyPath]))
      let changed = others.flatMap { ConfigValue.edits(from: encoded, to: $0.value) }.map(\.path)
      guard var common = changed.first else { return [] }
      while !changed.allSatisfy({ $0.starts(with: common) }) || encoded?[common] == nil && !common.isRoot {
        common = common.parent
      }
      // An optional at the end of the way may be nil.
      return [Value.self is any ExpressibleByNilLiteral.Type && common.lastKey != nil ? common.parent : common]
    }
  }

  var mayFail: Bool { !needs.isEmpty }

  func prepare(with defaults: Root) {
    needs = findNeeds(defaults)
  }

  func passes(_ root: Root) -> Bool {
    guard mayFail, let encoded = ConfigValue(encoding: root) else { return true }
    return needs.allSatisfy { encoded[$0] != nil }
  }

  /// Whether it unwraps by force, or goes on from a stored list. Only its description tells its steps.
  private static func mayTrap(_ keyPath: AnyKeyPath, in root: Root) -> Bool {
    let steps = keyPath.debugDescription.dropFirst("\\\(Root.self)".count)
    guard !steps.contains("!") else { return true }
    var part = Mirror(reflecting: root)
    for name in steps.split(separator: ".") {
      if part.displayStyle == .collection { return true }
      guard let child = part.children.first(where: { $0.label == String(name) }) else { return false }
      part = Mirror(reflecting: child.value)
    }
    return false
  }
}
