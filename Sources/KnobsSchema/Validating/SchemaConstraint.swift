import KnobsDocument

/// One demand of a schema, whichever draft's keywords spell it.
enum SchemaConstraint {
  case never
  case type([JSONType])
  case choice([ConfigValue])
  case bound(NumericLimit)
  case multiple(of: ConfigNumber)
  case size(of: JSONType, ClosedRange<Int>)
  /// With the schema's own words for it, as editors take them from `patternErrorMessage`.
  case pattern(String, words: String?)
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
  static func all(of schema: Schema) -> [SchemaConstraint] {
    guard let table = schema.value.table else { return schema.isFalse ? [.never] : [] }
    guard !schema.isOnlyReference else { return rules(for: "$ref", of: schema) }
    var rules = table.keys.flatMap { Self.rules(for: $0, of: schema) }
    if schema.hasAny(of: JSONType.array.keywords) {
      rules.append(.items(first: schema.items.first, rest: schema.items.rest))
    }
    if schema.hasAny(of: JSONType.object.keywords) { rules.append(.properties) }
    guard schema.draft == .modern else { return rules }
    if let rest = schema.schema("unevaluatedItems") {
      rules.append(.unevaluated(of: .array, rest))
    }
    if let rest = schema.schema("unevaluatedProperties") {
      rules.append(.unevaluated(of: .object, rest))
    }
    return rules
  }

  private static func rules(for keyword: String, of schema: Schema) -> [SchemaConstraint] {
    guard ["dependencies", "dependentRequired", "dependentSchemas"].contains(keyword) else {
      return rule(for: keyword, of: schema).map { [$0] } ?? []
    }
    return schema.names(keyword).compactMap { key in
      if let required = schema[keyword]?[.key(key)]?.list {
        return .required(required.compactMap(\.string), by: key)
      }
      return schema.schema(keyword, key).map { .dependent(on: key, $0) }
    }
  }

  private static func rule(for keyword: String, of schema: Schema) -> SchemaConstraint? {
    let value = schema[keyword] ?? .null
    let count = schema.count(keyword)
    return switch keyword {
    case "type": schema.types.map(SchemaConstraint.type)
    case "enum": value.list.map(SchemaConstraint.choice)
    case "const": .choice([value])
    case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
      NumericLimit(keyword, of: schema).map(SchemaConstraint.bound)
    case "multipleOf": value.number.flatMap { $0.double > 0 ? .multiple(of: $0) : nil }
    case "minLength": count.map { .size(of: .string, $0 ... .max) }
    case "minItems": count.map { .size(of: .array, $0 ... .max) }
    case "minProperties": count.map { .size(of: .object, $0 ... .max) }
    case "maxLength": count.map { .size(of: .string, 0...$0) }
    case "maxItems": count.map { .size(of: .array, 0...$0) }
    case "maxProperties": count.map { .size(of: .object, 0...$0) }
    case "pattern": value.string.map { .pattern($0, words: schema["patternErrorMessage"]?.string) }
    case "uniqueItems": value.bool == true ? .unique : nil
    case "contains": schema.schema(keyword).map { .contains($0, containedCount(in: schema)) }
    case "propertyNames": schema.schema(keyword).map(SchemaConstraint.propertyNames)
    case "required": .required(schema.requiredKeys, by: nil)
    case "$ref", "$recursiveRef": value.string.map { .reference($0, isDynamic: false) }
    case "$dynamicRef": value.string.map { .reference($0, isDynamic: true) }
    case "allOf": .all(schema.schemas(keyword))
    case "anyOf" where value.list != nil: .any(schema.schemas(keyword), exactlyOne: false)
    case "oneOf" where value.list != nil: .any(schema.schemas(keyword), exactlyOne: true)
    case "not": schema.schema(keyword).map(SchemaConstraint.not)
    case "if":
      schema.schema(keyword).map { .condition($0, then: schema.schema("then"), otherwise: schema.schema("else")) }
    default: nil
    }
  }

  /// How many items must fit `contains`. Limits that contradict each other give a range that no list meets.
  private static func containedCount(in schema: Schema) -> ClosedRange<Int> {
    guard schema.draft == .modern else { return 1 ... .max }
    let least = schema.count("minContains") ?? 1
    let most = schema.count("maxContains") ?? .max
    return least <= most ? least...most : .max ... .max
  }
}
