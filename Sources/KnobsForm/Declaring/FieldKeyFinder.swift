import KnobsDocument

/// Finds the keys of a field: the paths at which the encoded struct differs when the field holds different values.
@MainActor
final class FieldKeyFinder<Root: Codable & Equatable> {
  /// Whether the field is a stored property, whose keys are the same whatever the other fields hold.
  let isStored: Bool

  private let search: (Root) -> [ConfigPath]
  private let givenText: String?
  private var given: ConfigPath?
  private var last: (root: Root, keys: [ConfigPath])?

  init<Value: Codable>(of keyPath: WritableKeyPath<Root, Value>, probes: [Value] = [], given: String? = nil) {
    isStored = MemoryLayout<Root>.offset(of: keyPath) != nil
    givenText = given
    self.given = given.flatMap { try? ConfigPath(parsing: $0) }
    search = { root in
      let present = root[keyPath: keyPath]
      let keys = Self.keys(of: keyPath, in: root, trying: probes)
      guard keys.isEmpty else { return keys }
      return Self.keys(of: keyPath, in: root, trying: [present] + probes + madeUpProbes(around: present))
    }
  }

  /// A computed property may have no keys just now, as when it stands for the payload of another case.
  func keys(in root: Root, defaults: @autoclosure () -> Root) -> [ConfigPath] {
    if let given { return [given] }
    if let last, (isStored && !last.keys.isEmpty) || last.root == root {
      return last.keys
    }
    var keys = search(root)
    if keys.isEmpty { keys = search(defaults()) }
    last = (root, keys)
    return keys
  }

  /// Stops using a key that the author gave and that the struct does not have, and returns it.
  func dropUnknownKey(in defaults: Root) -> String? {
    if let given, isRead(given, in: defaults) { return nil }
    given = nil
    return givenText
  }

  /// A key that is absent by default shows itself when a value that nothing could take is put there.
  private func isRead(_ key: ConfigPath, in defaults: Root) -> Bool {
    guard let encoded = ConfigValue(encoding: defaults) else { return true }
    if encoded[key] != nil || search(defaults).contains(key) { return true }
    let junk = ConfigValue.list([.list([.emptyTable])])
    guard let file = try? ConfigValue.emptyTable.applying([.set(key, junk)]) else { return false }
    let result = try? ConfigDecoder(over: encoded).decode(file, as: Root.self)
    return result?.decodingReport.problems.contains { $0.path.overlaps(key) } ?? true
  }

  private static func keys<Value: Codable>(
    of keyPath: WritableKeyPath<Root, Value>, in root: Root, trying probes: [Value]
  ) -> [ConfigPath] {
    let trees = keyPath.encodings(of: root, with: probes)
    // The entries of a dictionary are no keys of its field, unless the field is one of them.
    let holdsDictionary = probes.contains { (try? EncodedValue($0).dictionaries.isEmpty) == false }
    let paths = zip(trees, trees.dropFirst()).flatMap { old, new in
      let wholes = holdsDictionary ? old.dictionaries.union(new.dictionaries) : []
      return differences(old.value, new.value, at: .root, notInside: wholes)
    }
    // A probe may also bring an optional struct into being, and then the field's own key is the deeper one.
    let deepest = paths.filter { path in
      !paths.contains { $0 != path && $0.starts(with: path) }
    }
    return deepest.uniqued()
  }

  private static func differences(
    _ old: ConfigValue?, _ new: ConfigValue?, at path: ConfigPath, notInside wholes: Set<ConfigPath>
  ) -> [ConfigPath] {
    guard old != new else { return [] }
    guard let old = old?.table, let new = new?.table, !wholes.contains(path) else { return [path] }
    // A table of one key is how an enum is coded, and the key is its case.
    let isOtherCase = old.count == 1 && new.count == 1 && old.keys != new.keys
    if isOtherCase, !path.isRoot { return [path] }
    return (new.keys + old.keys).uniqued().flatMap { key in
      differences(old[key], new[key], at: path.appending(.key(key)), notInside: wholes)
    }
  }
}

extension WritableKeyPath where Root: Encodable {
  /// What `root` encodes as with each of the values here.
  func encodings(of root: Root, with values: [Value]) -> [EncodedValue] {
    values.compactMap { value in
      var root = root
      root[keyPath: self] = value
      return try? EncodedValue(root)
    }
  }
}
