import KnobsDocument

/// A row of a ``Group``. A row of your own returns another row's `body`.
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
    AnyRow { context in
      let setting = body.resolve(context)
      let holds = context.config.map { $0[keyPath: condition] }
      setting.isEnabled = setting.isEnabled.map { combine($0, holds).map { $0.first && $0.second } } ?? holds
      return setting
    }
  }
}

/// A row of any kind.
@MainActor
public struct AnyRow<Root: Codable & Equatable>: Row {
  package let resolve: (RowContext<Root>) -> Setting

  /// The row itself.
  public var body: AnyRow<Root> { self }

  package init(resolve: @escaping (RowContext<Root>) -> Setting) {
    self.resolve = resolve
  }

  /// A row that edits one field. `probes` are two or more values of it that differ in every key that it stands for.
  package init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value>, description: String?, key: String?, control: Control,
    probes: [Value], isOptional: Bool = false, rule: @escaping @Sendable (ConfigValue) -> String? = { _ in nil }
  ) {
    self.init { context in
      let setting = Setting(title: title, description: description, control: control)
      setting.keys = key.flatMap { try? [ConfigPath(parsing: $0)] } ?? context.keys(of: keyPath, probes: probes)
      setting.keyPath = keyPath
      setting.defaultValue = ConfigValue(encoding: context.defaults[keyPath: keyPath])
      setting.isOptional = isOptional
      setting.rule = rule
      setting.value = context.config[keyPath].map(
        get: { ConfigValue(encoding: $0) },
        set: { field, value in
          if let decoded = try? (value ?? .null).decoded(as: Value.self) { field = decoded.value }
        })
      return setting
    }
  }
}

/// What a row needs of its store to become a setting.
@MainActor
package struct RowContext<Root: Codable & Equatable> {
  package let config: Observable<Root>
  package let defaults: Root

  package init(config: Observable<Root>, defaults: Root) {
    self.config = config
    self.defaults = defaults
  }

  /// The keys of a field: the paths at which the encoded config differs when the field holds different probes.
  package func keys<Value>(of keyPath: WritableKeyPath<Root, Value>, probes: [Value]) -> [ConfigPath] {
    let trees = (probes + [defaults[keyPath: keyPath]]).compactMap { probe in
      var root = defaults
      root[keyPath: keyPath] = probe
      return ConfigValue(encoding: root)
    }
    let paths = zip(trees, trees.dropFirst()).flatMap { ConfigValue.edits(from: $0, to: $1) }
      .map { ConfigPath($0.path.steps.prefix { $0.index == nil }) }
    // A probe may also bring an optional struct into being, and then the field's own key is the deeper one.
    let deepest = paths.filter { path in !paths.contains { $0 != path && $0.starts(with: path) } }
    var seen: Set<ConfigPath> = []
    return deepest.filter { seen.insert($0).inserted }
  }
}

extension ConfigValue {
  /// Nil for a value that is nil or cannot be encoded.
  package init?(encoding source: some Encodable) {
    guard let value = try? EncodedValue(source).value else { return nil }
    self = value
  }
}
