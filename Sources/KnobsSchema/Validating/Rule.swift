import KnobsDocument

/// One demand of a schema, whichever draft's keywords spell it.
enum Rule {
  case never
  case type([JSONType])
  case choice([ConfigValue])
  case bound(Bound)
  case multiple(of: ConfigNumber)
  case size(of: JSONType, ClosedRange<Int>)
  case pattern(String)
  case unique
  case items(first: [Schema], rest: Schema?)
  case contains(Schema, ClosedRange<Int>)
  /// `properties`, `patternProperties` and `additionalProperties`.
  case properties
  case propertyNames(Schema)
  case required([String], by: String?)
  case dependent(on: String, Schema)
  case reference(String, isDynamic: Bool)
  case all([Schema])
  case any([Schema], exactlyOne: Bool)
  case not(Schema)
  case condition(Schema, then: Schema?, otherwise: Schema?)
  case unevaluated(of: JSONType, Schema)

  /// The rules of a schema, with those that depend on what the others have looked at last.
  static func all(of schema: Schema) -> [Rule] {
    guard let table = schema.value.table else { return schema.value == .bool(false) ? [.never] : [] }
    var rules = (schema.isOnlyReference ? ["$ref"] : table.keys).flatMap { Self.rules(for: $0, of: schema) }
    guard !schema.isOnlyReference else { return rules }
    if table["items"] != nil || table["prefixItems"] != nil {
      rules.append(.items(first: schema.items.first, rest: schema.items.rest))
    }
    if table["properties"] != nil || table["patternProperties"] != nil || table["additionalProperties"] != nil {
      rules.append(.properties)
    }
    guard schema.draft == .modern else { return rules }
    if let rest = schema.schema("unevaluatedItems") { rules.append(.unevaluated(of: .array, rest)) }
    if let rest = schema.schema("unevaluatedProperties") { rules.append(.unevaluated(of: .object, rest)) }
    return rules
  }

  private static func rules(for keyword: String, of schema: Schema) -> [Rule] {
    func count(_ keyword: String) -> Int? { schema[keyword]?.number?.exactly(Int.self).map { max(0, $0) } }
    func strings(_ value: ConfigValue?) -> [String] { value?.list?.compactMap(\.string) ?? [] }
    let value = schema[keyword] ?? .null
    var rule: Rule?
    switch keyword {
    case "type": rule = schema.types.map(Rule.type)
    case "enum": rule = value.list.map(Rule.choice)
    case "const": rule = .choice([value])
    case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum": rule = Bound(keyword, of: schema).map(Rule.bound)
    case "multipleOf": rule = value.number.flatMap { $0.double > 0 ? .multiple(of: $0) : nil }
    case "minLength", "minItems", "minProperties", "maxLength", "maxItems", "maxProperties":
      let type: JSONType = keyword.hasSuffix("Length") ? .string : keyword.hasSuffix("Items") ? .array : .object
      rule = count(keyword).map { .size(of: type, keyword.hasPrefix("min") ? $0 ... .max : 0...$0) }
    case "pattern": rule = value.string.map(Rule.pattern)
    case "uniqueItems": rule = value.bool == true ? .unique : nil
    case "contains":
      let isCounted = schema.draft == .modern
      let (least, most) = isCounted ? (count("minContains") ?? 1, count("maxContains") ?? .max) : (1, .max)
      rule = schema.schema(keyword).map { .contains($0, least <= most ? least...most : .max ... .max) }
    case "propertyNames": rule = schema.schema(keyword).map(Rule.propertyNames)
    case "required": rule = .required(strings(value), by: nil)
    case "dependencies", "dependentRequired", "dependentSchemas":
      return schema.names(keyword).compactMap { key in
        value[.key(key)]?.list != nil
          ? .required(strings(value[.key(key)]), by: key) : schema.schema(keyword, key).map { .dependent(on: key, $0) }
      }
    case "$ref", "$recursiveRef", "$dynamicRef":
      rule = value.string.map { .reference($0, isDynamic: keyword == "$dynamicRef") }
    case "allOf": rule = .all(schema.schemas(keyword))
    case "anyOf", "oneOf":
      rule = value.list == nil ? nil : .any(schema.schemas(keyword), exactlyOne: keyword == "oneOf")
    case "not": rule = schema.schema(keyword).map(Rule.not)
    case "if":
      rule = schema.schema(keyword).map {
        .condition($0, then: schema.schema("then"), otherwise: schema.schema("else"))
      }
    default: break
    }
    return rule.map { [$0] } ?? []
  }
}

/// A limit on a number.
package struct Bound {
  package let limit: ConfigNumber
  package let isLower: Bool
  package let isExclusive: Bool

  /// Draft 4 makes `minimum` exclusive with `exclusiveMinimum: true`.
  fileprivate init?(_ keyword: String, of schema: Schema) {
    guard let limit = schema[keyword]?.number else { return nil }
    self.limit = limit
    isLower = keyword.hasSuffix("inimum")
    isExclusive = keyword.hasPrefix("ex") || schema[isLower ? "exclusiveMinimum" : "exclusiveMaximum"]?.bool == true
  }

  func admits(_ number: ConfigNumber) -> Bool {
    if let whole = number.exactly(Int128.self), let limit = limit.exactly(Int128.self) {
      return whole == limit ? !isExclusive : (whole > limit) == isLower
    }
    return number.double == limit.double
      ? !isExclusive : isLower ? number.double > limit.double : number.double < limit.double
  }
}

extension Schema {
  /// The limits that this schema itself puts on a number.
  package var bounds: [Bound] { rules.compactMap { if case .bound(let bound) = $0 { bound } else { nil } } }

  /// What `type` allows, if it names any type.
  package var types: [JSONType]? {
    let types = (self["type"]?.list ?? [self["type"] ?? .null]).compactMap { $0.string.flatMap(JSONType.init) }
    return types.isEmpty ? nil : types
  }
}
