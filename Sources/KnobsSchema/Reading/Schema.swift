import KnobsDocument

/// One JSON Schema, at any depth of its document. Its parts are looked at only when they are asked for.
final class Schema {
  /// The drafts in which keywords mean different things. Drafts 4 and 6 are read as 7, and 2019-09 as 2020-12.
  enum Draft {
    case seven
    case modern
  }

  /// The schema as it is written: a table, or true or false.
  let value: ConfigValue

  /// The address that references start from, and the one that the document was read from.
  let base: String
  let origin: String
  let draft: Draft
  private(set) weak var library: SchemaLibrary?
  private weak var parent: Schema?
  private weak var knownTarget: Schema?
  private var parts: [ConfigPath.Step: Schema] = [:]

  private(set) lazy var rules: [SchemaConstraint] = SchemaConstraint.all(of: self)

  /// `isSchema` is false for a table or a list of schemas, in which `$id` would be just a name.
  init(_ value: ConfigValue, origin: String, parent: Schema?, isSchema: Bool = true, library: SchemaLibrary?) {
    self.value = value
    self.origin = origin
    self.parent = parent
    self.library = library
    if isSchema, let named = value[.key("$schema")]?.string {
      draft = named.contains("draft-0") ? .seven : .modern
    } else {
      draft = parent?.draft ?? library?.defaultDraft ?? .modern
    }
    let id = isSchema ? Self.identifier(of: value, in: draft) : nil
    let outer = parent?.base ?? origin
    base = id.map { SchemaReference($0, against: outer).resource } ?? outer
  }

  /// The outermost schema that has the same base.
  var resource: Schema {
    guard let parent, parent.base == base else { return self }
    return parent.resource
  }

  /// Draft 7 ignores all that stands beside a reference.
  var isOnlyReference: Bool { draft == .seven && self["$ref"]?.string != nil }

  subscript(keyword: String) -> ConfigValue? { value.table?[keyword] }

  /// The schema under a keyword such as `items`.
  func schema(_ keyword: String) -> Schema? {
    self[keyword].flatMap { $0.table != nil || $0.bool != nil ? part(.key(keyword)) : nil }
  }

  /// The schemas under a keyword such as `anyOf`.
  func schemas(_ keyword: String) -> [Schema] {
    guard let count = self[keyword]?.list?.count else { return [] }
    let list = part(.key(keyword), isSchema: false)
    return (0..<count).compactMap { list?.part(.index($0)) }
  }

  /// The names under a keyword such as `properties`.
  func names(_ keyword: String) -> [String] { self[keyword]?.table?.keys ?? [] }

  func schema(_ keyword: String, _ name: String) -> Schema? {
    part(.key(keyword), isSchema: false)?.part(.key(name))
  }

  /// What `$ref` or `$dynamicRef` points to, if it can be had.
  var target: Schema? {
    if let knownTarget { return knownTarget }
    let reference = self["$ref"] ?? self["$recursiveRef"] ?? self["$dynamicRef"]
    knownTarget = reference?.string.flatMap { library?.resolve($0, from: self) }
    return knownTarget
  }

  /// The schemas that `properties` and `patternProperties` have for a key.
  func schemas(forKey key: String) -> [Schema] {
    var found = [schema("properties", key)]
    for pattern in names("patternProperties") where library?.pattern(pattern).test(key) == .matches {
      found.append(schema("patternProperties", pattern))
    }
    return found.compactMap { $0 }
  }

  /// The schemas of the first items of a list, and that of all the others.
  var items: (first: [Schema], rest: Schema?) {
    guard self["items"]?.list == nil else { return (schemas("items"), schema("additionalItems")) }
    return (draft == .modern ? schemas("prefixItems") : [], schema("items"))
  }

  func part(_ step: ConfigPath.Step, isSchema: Bool = true) -> Schema? {
    if let known = parts[step] { return known }
    guard let inner = value[step] else { return nil }
    let part = Schema(inner, origin: origin, parent: self, isSchema: isSchema, library: library)
    parts[step] = part
    return part
  }

  /// `$id`, or draft 4's `id`.
  static func identifier(of value: ConfigValue, in draft: Draft) -> String? {
    guard let table = value.table else { return nil }
    if draft == .modern { return table["$id"]?.string }
    return table["$ref"] == nil ? (table["$id"] ?? table["id"])?.string : nil
  }
}
