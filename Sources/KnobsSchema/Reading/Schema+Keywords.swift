import KnobsDocument

/// What the keywords of one schema say, without those that it refers to.
extension Schema {
  /// Whether this is the schema that nothing fits.
  var isFalse: Bool { value == .bool(false) }

  var title: String? { self["title"]?.string }
  var format: String? { self["format"]?.string }
  var help: String? { (self["description"] ?? self["markdownDescription"])?.string }
  var dynamicAnchor: String? { self["$dynamicAnchor"]?.string }
  var requiredKeys: [String] { self["required"]?.list?.compactMap(\.string) ?? [] }
  var isSecret: Bool { format == "password" || self["writeOnly"]?.bool == true }

  var isDeprecated: Bool {
    if self["deprecated"]?.bool == true || self["deprecationMessage"] != nil { return true }
    let opening = self["description"]?.string?.prefix(16).drop { !$0.isLetter }
    return opening?.lowercased().hasPrefix("deprecated") == true
  }

  /// What `const` or `enum` allows.
  var fixedValues: [ConfigValue]? { self["const"].map { [$0] } ?? self["enum"]?.list }

  /// The schema of the keys that it does not name.
  var otherKeys: Schema? { schema("additionalProperties") ?? schema("unevaluatedProperties") }

  var bounds: [NumericLimit] {
    rules.compactMap { if case .bound(let bound) = $0 { bound } else { nil } }
  }

  /// What `type` allows, if it names any type.
  var types: [JSONType]? {
    guard let type = self["type"] else { return nil }
    let types = (type.list ?? [type]).compactMap(\.string).compactMap(JSONType.init)
    return types.isEmpty ? nil : types
  }

  func count(_ keyword: String) -> Int? {
    self[keyword]?.number?.exactly(Int.self).map { max(0, $0) }
  }

  func hasAny(of keywords: [String]) -> Bool { keywords.contains { self[$0] != nil } }
}

extension JSONType {
  /// The keywords that make sense for this type alone.
  var keywords: [String] {
    switch self {
    case .object: ["properties", "patternProperties", "additionalProperties"]
    case .array: ["items", "prefixItems"]
    case .string: ["pattern", "minLength", "maxLength"]
    case .number: ["minimum", "maximum"]
    case .null, .boolean, .integer: []
    }
  }
}
