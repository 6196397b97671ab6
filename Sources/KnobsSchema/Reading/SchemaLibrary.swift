import KnobsDocument
import KnobsGLib

/// A schema and the documents that it refers to, which are read when they are first needed. It owns all their parts.
package final class SchemaLibrary {
  /// Returns the document at an address, or nil if it is not at hand.
  package typealias Loader = (_ address: String) -> ConfigValue?

  /// A download notes under this key where a redirect has led it. Relative references start from there.
  package static let finalAddressKey: String = "x-knobs-address"

  /// Keywords whose value is a table of schemas, and those whose value is data in which nothing is a keyword.
  private static let tables: Set<String> = [
    "properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas",
  ]
  private static let data: Set<String> = ["enum", "const", "default", "examples"]

  private(set) var defaultDraft: Schema.Draft = .modern
  private let load: Loader
  private var documents: [Schema] = []
  private var indexedCount: Int = 0
  private var named: [String: Schema] = [:]
  private var absent: Set<String> = []
  private var targets: [String: Schema] = [:]
  private var references: [(text: String, source: Schema)] = []
  private var patterns: [String: SchemaPattern] = [:]

  package init(_ root: ConfigValue, at address: String, load: @escaping Loader = { _ in nil }) {
    self.load = load
    defaultDraft = add(root, at: address).draft
  }

  var root: Schema { documents[0] }

  /// The addresses of the documents that are referred to, however indirectly, and are not at hand.
  package func missingDocuments() -> [String] {
    var checked = 0
    index()
    while checked < references.count {
      _ = resolve(references[checked].text, from: references[checked].source)
      checked += 1
      index()
    }
    return absent.filter { named[$0] == nil }.sorted()
  }

  func resolve(_ text: String, from source: Schema) -> Schema? {
    let key = source.base + " " + text
    if let known = targets[key] { return known }
    let reference = SchemaReference(text, against: source.base)
    var found = resource(at: reference.resource, for: source)
    // A schema on disk often keeps the `$id` that it is published under, and its neighbours lie beside it all the same.
    if found == nil, !URI.isOnTheWeb(source.origin) {
      found = resource(at: SchemaReference(text, against: source.origin).resource, for: source)
    }
    guard let resource = found else { return nil }
    if resource.origin != reference.resource { absent.remove(reference.resource) }
    let fragment = reference.fragment
    let isPointer = fragment.isEmpty || fragment.hasPrefix("/")
    targets[key] = isPointer ? follow(fragment, in: resource) : anchor(fragment, in: resource)
    return targets[key]
  }

  func anchor(_ name: String, in resource: Schema) -> Schema? {
    index()
    return named[resource.base + "#" + name]
  }

  func pattern(_ text: String) -> SchemaPattern {
    let pattern = patterns[text] ?? SchemaPattern(text)
    patterns[text] = pattern
    return pattern
  }

  /// Gives each pattern its full time again.
  func refreshPatterns() {
    for pattern in patterns.values { pattern.startAfresh() }
  }

  private func resource(at address: String, for source: Schema) -> Schema? {
    if address == source.base { return source.resource }
    if named[address] == nil { index() }
    if let known = named[address] { return known }
    // What comes from the web has no business reading this machine's files.
    let isAllowed = URI.isOnTheWeb(address) || !URI.isOnTheWeb(source.origin)
    if isAllowed, !absent.contains(address), let value = load(address) { return add(value, at: address) }
    absent.insert(address)
    return nil
  }

  private func add(_ value: ConfigValue, at address: String) -> Schema {
    let final = value[.key(Self.finalAddressKey)]?.string.flatMap { URI.isOnTheWeb($0) ? $0 : nil }
    let document = Schema(value, origin: final ?? address, parent: nil, library: self)
    documents.append(document)
    for name in [address, document.base] where named[name] == nil { named[name] = document }
    return document
  }

  private func follow(_ pointer: String, in resource: Schema) -> Schema? {
    var (schema, isTable): (Schema?, Bool) = (resource, false)
    for token in pointer.split(separator: "/", omittingEmptySubsequences: false).dropFirst() {
      let name = String(token.replacing("~1", with: "/").replacing("~0", with: "~"))
      isTable = !isTable && Self.tables.contains(name)
      let index = schema?.value.list == nil ? nil : Int(name)
      schema = schema?.part(index.map { .index($0) } ?? .key(name), isSchema: !isTable)
    }
    return schema
  }

  /// Finds identifiers, anchors and references. Most schemas only point into themselves and never need this.
  private func index() {
    while indexedCount < documents.count {
      indexedCount += 1
      index(documents[indexedCount - 1])
    }
  }

  private func index(_ schema: Schema) {
    if schema.resource === schema, named[schema.base] == nil { named[schema.base] = schema }
    let identifier = Schema.identifier(of: schema.value, in: schema.draft)
    let oldAnchor = identifier.map { SchemaReference($0, against: schema.base).fragment }
    for case let name? in [oldAnchor, schema["$anchor"]?.string, schema.dynamicAnchor] {
      if !name.isEmpty { named[schema.base + "#" + name] = schema }
    }
    for keyword in ["$ref", "$dynamicRef"] {
      if let text = schema[keyword]?.string { references.append((text, schema)) }
    }
    for (keyword, value) in schema.value.table ?? ConfigTable() {
      guard !value.isScalar, !Self.data.contains(keyword) else { continue }
      for case let part? in parts(under: keyword, of: schema) { index(part) }
    }
  }

  private func parts(under keyword: String, of schema: Schema) -> [Schema?] {
    if Self.tables.contains(keyword) {
      return schema.names(keyword).map { schema.schema(keyword, $0) }
    }
    return schema.schemas(keyword) + [schema.schema(keyword)]
  }
}
