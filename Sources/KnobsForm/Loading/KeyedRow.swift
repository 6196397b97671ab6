import KnobsDocument

/// A row at one place of one config, without its types: what loading needs to know of it.
@MainActor
protocol KeyedRow {
  /// The key of the item that the row is in; the root for any other.
  var base: ConfigPath { get }
  var title: String { get }
  var keys: [ConfigPath] { get }
  var isSecret: Bool { get }

  /// What its own limits have against its value.
  var validationError: (any Message)? { get }
  var brokenRules: [BrokenRule] { get }

  /// What its control would say to a value that the file has at `key`, if that is the row's value as it stands.
  func inputError(for value: ConfigValue, at key: ConfigPath) -> InputError?

  /// What the file would have at `key` if the row had its default.
  func standIn(at key: ConfigPath) -> ConfigValue?

  func add(to declaredKeys: inout DeclaredKeys)
}

struct BrokenRule {
  struct ID: Hashable {
    let rule: ObjectIdentifier
    let base: ConfigPath
  }

  let id: ID
  let row: any KeyedRow
  let message: any Message
}

/// Which items of a list are looked at.
enum ListItemFilter {
  /// Those of the config, at the places that they have in the file.
  case file(DecodingReport)
  /// One new item, which stands for any.
  case example
}

/// The rows of each item of a list in `Root`.
@MainActor
protocol ItemRows<Root> {
  associatedtype Root

  var hasSecrets: Bool { get }
  var template: ConfigValue? { get }

  func placed(in root: Root, at key: ConfigPath, from source: ListItemFilter) -> [any KeyedRow]
}

extension Array {
  /// These rows, each followed by those of its items.
  @MainActor
  func placed<Root>(in root: Root, defaults: Root, at base: ConfigPath, from source: ListItemFilter) -> [any KeyedRow]
  where Element == AnyRow<Root> {
    flatMap { row -> [any KeyedRow] in
      guard row.field?.presence.passes(root) != false else { return [] }
      let placed = TypedKeyedRow(row: row, root: root, defaults: defaults, base: base)
      if let part = row.part { return [placed] + part.placed(in: root, defaults: defaults, at: base, from: source) }
      guard let items = row.items, let key = placed.keys.first else { return [placed] }
      return [placed] + items.placed(in: root, at: key, from: source)
    }
  }
}

@MainActor
private struct TypedKeyedRow<Root: Codable & Equatable>: KeyedRow {
  let row: AnyRow<Root>
  let root: Root
  let defaults: Root
  let base: ConfigPath

  var title: String { row.field?.description.title ?? "" }
  var keys: [ConfigPath] { ownKeys.map(base.appending) }
  var isSecret: Bool { row.field?.description.controlHint == .password }
  var validationError: (any Message)? { row.field?.validationError(in: root) }

  var brokenRules: [BrokenRule] {
    row.rules.compactMap { rule in
      do {
        try rule.check(root)
        return nil
      } catch {
        let id = BrokenRule.ID(rule: ObjectIdentifier(rule), base: base)
        return BrokenRule(id: id, row: self, message: VerbatimMessage(String(describing: error)))
      }
    }
  }

  func inputError(for value: ConfigValue, at key: ConfigPath) -> InputError? {
    guard let field = row.field, field.keys.isStored, key.starts(with: base) else { return nil }
    return keys == [key] && field.isLiteral(at: key.relative(to: base), in: defaults)
      ? field.kind.inputError(for: value) : nil
  }

  func standIn(at key: ConfigPath) -> ConfigValue? {
    guard let field = row.field, key.starts(with: base), keys.contains(key) else { return nil }
    var reset = root
    field.copy(defaults, &reset)
    return ConfigValue(encoding: reset)?[key.relative(to: base)]
  }

  func add(to declaredKeys: inout DeclaredKeys) {
    if let attach = row.attach { declaredKeys.attachments.append { [keys] in attach($0, keys) } }
    if let part = row.part, let key = part.key(in: defaults) {
      declaredKeys.templates[base.appending(key)] = part.template
    }
    guard let field = row.field else { return }

    field.presence.prepare(with: defaults)
    declaredKeys.templates.merge(payloads(of: field)) { first, _ in first }
    if let key = field.keys.dropUnknownKey(in: defaults) {
      declaredKeys.formErrors.append(.unknownKey(key, row: title))
    }
    if let template = row.items?.template, let key = keys.first {
      declaredKeys.templates[key.appending(.index(0))] = template
    }
    if isSecret { declaredKeys.secrets.formUnion(keys) }
    if let key = ownKeys.first, ownKeys.count == 1, field.keys.isStored || declaredKeys.rows[base.appending(key)] == nil
    {
      declaredKeys.rows[base.appending(key)] = DeclaredKeys.Row(
        description: field.description, style: row.style, pattern: row.pattern
      ) {
        field.isLiteral(at: key, in: defaults)
      }
    }
    for name in row.formerKeys {
      guard let former = try? ConfigPath(parsing: name.text), ownKeys.count == 1 else {
        declaredKeys.formErrors.append(.unusableFormerKey(name.text, row: title))
        continue
      }
      for place in places(of: former, beside: ownKeys[0]) {
        declaredKeys.formerKeys.append(FormerKey(name: name, base: base, former: place, present: ownKeys[0]))
        if isSecret { declaredKeys.secrets.insert(base.appending(place)) }
      }
    }
  }

  /// The defaults have nothing for the payload of another case. A computed property that switches to it makes one.
  private func payloads(of field: Field<Root>) -> [(ConfigPath, ConfigValue)] {
    guard !field.keys.isStored else { return [] }
    var changed = defaults
    field.copy(defaults, &changed)
    return ConfigValue.edits(from: ConfigValue(encoding: defaults), to: ConfigValue(encoding: changed)).compactMap {
      if case .set(let path, let value) = $0, value.table != nil { (base.appending(path), value) } else { nil }
    }
  }

  private var ownKeys: [ConfigPath] {
    row.field?.keys.keys(in: root, defaults: defaults) ?? []
  }

  /// What a former key may mean. It never means a key that the struct has.
  private func places(of former: ConfigPath, beside key: ConfigPath) -> [ConfigPath] {
    let encoded = ConfigValue(encoding: defaults)
    let places = [key.parent.appending(former), former].uniqued()
    return places.filter { encoded?[$0] == nil && !$0.overlaps(key) }
  }
}
