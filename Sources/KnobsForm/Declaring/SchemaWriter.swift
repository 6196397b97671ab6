import KnobsDescription
import KnobsDocument

/// Writes the JSON Schema of a struct's file: what its types take, with what its rows say of each key.
@MainActor
struct SchemaWriter {
  let declaredKeys: DeclaredKeys
  let hasNull: Bool

  /// `start` is what a new file must have.
  func document(for shape: TypeShape, startingAs start: ConfigTable) -> ConfigValue {
    let draft = JSONSchema.table([
      "$schema": .string("https://json-schema.org/draft/2020-12/schema"),
      "default": start.isEmpty ? nil : .table(start),
    ])
    return schema(for: shape, at: .root).laid(over: draft)
  }

  /// The kind of the key's row, if that is also the kind of the value in the file.
  private func rowKind(at path: ConfigPath) -> ValueKind? {
    declaredKeys.rows[path].flatMap { $0.isLiteral() ? $0.description.likeliest?.kind : nil }
  }

  private func schema(for shape: TypeShape, at path: ConfigPath) -> ConfigValue {
    switch shape {
    case .bool: JSONSchema.type("boolean")
    case .text: text(at: path)
    case .fraction: fraction(at: path)
    case .integer(let range): integer(in: range, at: path)
    case .url: JSONSchema.type("string", ["format": .string("uri-reference"), "minLength": .integer(1)])
    case .date: JSONSchema.text(format: "date-time", pattern: .date)
    case .duration: JSONSchema.text(format: nil, pattern: .duration)
    case .choice(let values): choice(of: values, at: path)
    case .optional(let wrapped):
      JSONSchema.table(["anyOf": .list([schema(for: wrapped, at: path), nilSchema(at: path)])])
    case .list(let item): JSONSchema.type("array", ["items": schema(for: item, at: path.appending(.index(0)))])
    case .dictionary(let value):
      JSONSchema.type("object", ["additionalProperties": schema(for: value, at: path.appending(.key("*")))])
    case .fields(let fields): object(with: fields, at: path)
    case .cases(let cases): JSONSchema.table(["oneOf": .list(cases.map { oneCase($0, at: path) })])
    case .unknown: .emptyTable
    }
  }

  private func nilSchema(at path: ConfigPath) -> ConfigValue {
    let title = ConfigValue.string(declaredKeys.rows[path]?.style.placeholder ?? GeneratedTitle.none)
    return hasNull ? JSONSchema.type("null") : JSONSchema.table(["const": ConfigDecoder.nilWord, "title": title])
  }

  private func text(at path: ConfigPath) -> ConfigValue {
    let format: String? =
      switch declaredKeys.rows[path]?.description.controlHint {
      case .password?: "password"
      case .color?: "color"
      case .file?: "file-path"
      case .folder?: "directory-path"
      default: nil
      }
    let pattern = declaredKeys.rows[path]?.pattern.flatMap { rowKind(at: path) == nil ? nil : $0 }
    return offeringChoices(JSONSchema.text(format: format, pattern: pattern), at: path)
  }

  private func fraction(at path: ConfigPath) -> ConfigValue {
    guard case .decimal(let range)? = rowKind(at: path) else {
      return offeringChoices(JSONSchema.type("number"), at: path)
    }
    let limits = [range.lowerBound, range.upperBound].map { $0.isFinite ? ConfigValue.float($0) : nil }
    return JSONSchema.type("number", ["minimum": limits[0], "maximum": limits[1]])
  }

  private func integer(in whole: ClosedRange<Int128>, at path: ConfigPath) -> ConfigValue {
    var range = whole
    if case .integer(let own)? = rowKind(at: path) { range = own.clamped(to: whole) }
    // The ends of a 64-bit type are no news, and more than many readers of JSON can hold.
    let limits = [range.lowerBound, range.upperBound].map {
      $0.magnitude < Int128(Int64.max) ? ConfigValue.integer($0) : nil
    }
    return offeringChoices(JSONSchema.type("integer", ["minimum": limits[0], "maximum": limits[1]]), at: path)
  }

  private func choices(at path: ConfigPath) -> [Choice] {
    if case .choice(let choices)? = rowKind(at: path) { choices.filter { $0.value != .null } } else { [] }
  }

  /// The app also takes a value that its row does not offer.
  private func offeringChoices(_ schema: ConfigValue, at path: ConfigPath) -> ConfigValue {
    let values = choices(at: path).map(\.value)
    return values.isEmpty ? schema : JSONSchema.table(["anyOf": .list([choice(of: values, at: path), schema])])
  }

  private func choice(of values: [ConfigValue], at path: ConfigPath) -> ConfigValue {
    let titles = Dictionary(choices(at: path).map { ($0.value, ConfigValue.string($0.title)) }) { first, _ in first }
    let titled = values.map { JSONSchema.table(["const": $0, "title": titles[$0]]) }
    return JSONSchema.table(["enum": .list(values), "oneOf": titles.isEmpty ? nil : .list(titled)])
  }

  /// A default holds only while the file has none of the former keys that would give the value.
  private func object(with fields: [TypeShape.Field], at path: ConfigPath) -> ConfigValue {
    var properties = ConfigTable()
    var conditions: [ConfigValue] = []
    for field in fields {
      let key = path.appending(.key(field.key))
      let declared = declaredKeys.formerKeys.filter { $0.base.appending($0.present) == key }.map {
        $0.base.appending($0.former)
      }
      let former = field.formerKeys + declared.filter { $0.parent == path }.compactMap(\.lastKey)
      let usual = JSONSchema.table(["default": shownDefault(of: field, at: key)])
      properties[field.key] = former.isEmpty ? usual.laid(over: property(field, at: key)) : property(field, at: key)
      guard !former.isEmpty else { continue }
      let note = JSONSchema.table([
        "deprecated": .bool(true), "description": .string(GeneratedTitle.replaced(by: field.key)),
      ])
      for name in former where properties[name] == nil { properties[name] = note }
      let isThere = JSONSchema.table([
        "anyOf": .list(former.map { JSONSchema.table(["required": .list([.string($0)])]) })
      ])
      conditions.append(
        JSONSchema.table([
          "if": isThere, "else": JSONSchema.table(["properties": JSONSchema.table([field.key: usual])]),
        ]))
    }
    let required = fields.filter { $0.isRequired && $0.formerKeys.isEmpty }.map { ConfigValue.string($0.key) }
    return JSONSchema.type(
      "object",
      [
        "properties": .table(properties), "required": required.isEmpty ? nil : .list(required),
        "allOf": conditions.isEmpty ? nil : .list(conditions),
      ])
  }

  /// A value without a label is known by the title of its case.
  private func oneCase(_ field: TypeShape.Field, at path: ConfigPath) -> ConfigValue {
    var title = ConfigValue.string(TitleFormatter.readable(field.key))
    if case .choice(let cases)? = declaredKeys.rows[path]?.description.likeliest?.kind,
      let own = cases.first(where: { $0.value.string == field.key })
    {
      title = .string(own.title)
    }
    var payload = schema(for: field.shape, at: path.appending(.key(field.key)))
    let unlabelled = ConfigPath([.key("properties"), .key("_0")])
    if payload[unlabelled] != nil { try? payload.apply(.set(unlabelled.appending(.key("title")), title)) }
    return JSONSchema.type(
      "object",
      ["title": title, "properties": JSONSchema.table([field.key: payload]), "required": .list([.string(field.key)])])
  }

  private func property(_ field: TypeShape.Field, at path: ConfigPath) -> ConfigValue {
    guard let row = declaredKeys.rows[path] else { return schema(for: field.shape, at: path) }
    let unit = row.style.unit.flatMap { row.isLiteral() ? " (\($0))" : nil } ?? ""
    let notes = JSONSchema.table([
      "title": row.description.title.map { .string($0 + unit) },
      "description": row.description.fullHelp.map(ConfigValue.string),
    ])
    return schema(for: field.shape, at: path).laid(over: notes)
  }

  /// A struct's fields have their own. A password must not be published, and a UUID is another each time.
  private func shownDefault(of field: TypeShape.Field, at path: ConfigPath) -> ConfigValue? {
    if case .fields = field.shape { return nil }
    guard let value = field.defaultValue, !declaredKeys.secrets.contains(where: { $0.starts(with: path) }) else {
      return nil
    }
    return value.paths(ofTextsWhere: { ConfigValue.string($0).isUUID }).isEmpty ? value : nil
  }
}

/// The parts of a schema. A keyword that is nil is left out.
private enum JSONSchema {
  typealias Keywords = KeyValuePairs<String, ConfigValue?>

  static func table(_ keywords: Keywords) -> ConfigValue { .table(ConfigTable(omittingNil: keywords.map { ($0, $1) })) }

  static func type(_ name: String, _ more: Keywords = [:]) -> ConfigValue {
    table(more).laid(over: table(["type": .string(name)]))
  }

  static func text(format: String?, pattern: TextPattern?) -> ConfigValue {
    type(
      "string",
      [
        "format": format.map(ConfigValue.string), "pattern": pattern.map { .string($0.expression) },
        "patternErrorMessage": pattern.map { .string($0.message.text) },
      ])
  }
}
