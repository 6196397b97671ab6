import KnobsDocument

/// One JSON Schema, at any depth of its document. Its parts are looked at only when they are asked for.
package final class Schema {
  /// The drafts in which keywords mean different things. Drafts 4 and 6 are read as 7, and 2019-09 as 2020-12.
  enum Draft {
    case seven
    case modern
  }

  /// The schema as it is written: a table, or true or false.
  package let value: ConfigValue

  /// The address that references start from, and the one that the document was read from.
  let base: String
  let origin: String
  let draft: Draft
  private(set) weak var library: SchemaLibrary?
  private weak var parent: Schema?
  private weak var knownTarget: Schema?
  private var parts: [ConfigPath.Step: Schema] = [:]

  private(set) lazy var rules: [Rule] = Rule.all(of: self)

  /// `isSchema` is false for a table or a list of schemas, in which `$id` would be just a name.
  init(_ value: ConfigValue, origin: String, parent: Schema?, isSchema: Bool = true, library: SchemaLibrary?) {
    self.value = value
    self.origin = origin
    self.parent = parent
    self.library = library
    let named = isSchema ? value[.key("$schema")]?.string : nil
    draft = named.map { $0.contains("draft-0") ? .seven : .modern } ?? parent?.draft ?? library?.defaultDraft ?? .modern
    let id = isSchema ? Self.identifier(of: value, in: draft) : nil
    let outer = parent?.base ?? origin
    base = id.map { Reference($0, against: outer).resource } ?? outer
  }

  /// The outermost schema that has the same base.
  var resource: Schema { parent?.base == base ? parent?.resource ?? self : self }

  /// Draft 7 ignores all that stands beside a reference.
  package var isOnlyReference: Bool { draft == .seven && self["$ref"]?.string != nil }

  package subscript(keyword: String) -> ConfigValue? { value.table?[keyword] }

  /// The schema under a keyword such as `items`.
  package func schema(_ keyword: String) -> Schema? {
    self[keyword].flatMap { $0.table != nil || $0.bool != nil ? part(.key(keyword)) : nil }
  }

  /// The schemas under a keyword such as `anyOf`.
  package func schemas(_ keyword: String) -> [Schema] {
    guard let count = self[keyword]?.list?.count, let list = part(.key(keyword), isSchema: false) else { return [] }
    return (0..<count).compactMap { list.part(.index($0)) }
  }

  /// The names under a keyword such as `properties`.
  package func names(_ keyword: String) -> [String] { self[keyword]?.table?.keys ?? [] }

  package func schema(_ keyword: String, _ name: String) -> Schema? {
    part(.key(keyword), isSchema: false)?.part(.key(name))
  }

  /// What `$ref` or `$dynamicRef` points to, if it can be had.
  package var target: Schema? {
    if let knownTarget { return knownTarget }
    knownTarget = (self["$ref"] ?? self["$recursiveRef"] ?? self["$dynamicRef"])?.string.flatMap {
      library?.resolve($0, from: self)
    }
    return knownTarget
  }

  /// The schemas that `properties` and `patternProperties` have for a key.
  package func schemas(forKey key: String) -> [Schema] {
    let matching = names("patternProperties").filter { library?.pattern($0).test(key) == .matches }
    return ([schema("properties", key)] + matching.map { schema("patternProperties", $0) }).compactMap { $0 }
  }

  /// The schemas of the first items of a list, and that of all the others.
  package var items: (first: [Schema], rest: Schema?) {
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
    guard let table = value.table, draft == .modern || table["$ref"] == nil else { return nil }
    return (table["$id"] ?? (draft == .seven ? table["id"] : nil))?.string
  }
}
