import KnobsDescription
import KnobsDocument
import KnobsGLib

/// The installed schemas, as an enforced source.
@MainActor
package final class GSettingsDescriptionSource: DescriptionSource {
  private static let table: Variant = Variant(.table, authority: .enforced)
  private static let deprecation: PCREPattern =
    #"(?i)\A\W*deprecated\b|\(deprecated\)|\b(?:key|setting) (?:is|has been) deprecated"#

  private let schemas: InstalledSchemas
  private let pages: () -> [(title: String, patterns: [String])]
  private let hasHelp: Bool
  private var variants: [SettingType: Variant] = [:]

  /// `pages` have patterns for the IDs of their schemas. Help takes a moment to read, so it is given only with `hasHelp`.
  package init(_ schemas: InstalledSchemas, hasHelp: Bool, pages: @escaping () -> [(title: String, patterns: [String])])
  {
    self.schemas = schemas
    self.pages = pages
    self.hasHelp = hasHelp
  }

  package var isEnforced: Bool { true }

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    guard !schemas.isTable(place.path) else {
      (description.variants, description.likeliest, description.keyStatus) = ([Self.table], Self.table, .named)
      return description
    }
    guard let (key, type) = type(at: place.path) else {
      description.keyStatus = .unknown
      return description
    }
    let variant = variant(of: type)
    (description.variants, description.likeliest, description.isLocked) = ([variant], variant, !key.isWritable)
    guard key.path == place.path else {
      description.keyStatus = .entry
      return description
    }
    description.keyStatus = .named
    description.fallback = key.defaultValue.map { .init(type.value(of: $0), authority: .enforced) }
    if hasHelp { addHelp(of: key, to: &description) }
    return description
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    guard schemas.isTable(table.path) else { return description }
    description.named = schemas[table.path]?.keyNames ?? []
    // The tables inside it are schemas, which have groups of their own.
    (description.inFile, description.takesNewKeys) = ([], false)
    if table.path.isRoot { description.pages = { [schemas, pages] in SchemaPages(named: pages()).pages(of: schemas) } }
    return description
  }

  package func validate(_ values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> ValidationResult {
    let members = schemas.members(of: values).filter { $0.path.overlaps(focus ?? .root) }
    let problems = members.compactMap { path, value, key -> ValueProblem? in
      guard let key else { return schemas.problem(withUnknown: path, value) }
      do throws(ValueProblem) { _ = try key.variant(of: value) } catch { return error }
      return nil
    }
    return ValidationResult(problems: problems)
  }

  /// A switch or a number is no password, whatever it is called.
  package func isPublic(_ path: ConfigPath) -> Bool {
    switch type(at: path)?.type {
    case .boolean?, .integer?, .double?, .choice?: true
    default: false
    }
  }

  private func type(at path: ConfigPath) -> (key: SchemaKey, type: SettingType)? {
    guard let key = schemas.key(along: path) else { return nil }
    return path.steps.dropFirst(key.path.steps.count).reduce(key.type) { $0?.type(of: $1) }.map { (key, $0) }
  }

  private func addHelp(of key: SchemaKey, to description: inout SettingDescription) {
    let (summary, details) = (key.summary, key.details)
    description.isDeprecated = [summary, details].contains(where: Self.deprecation.isFound)
    let repeatsName = summary.lowercaseWordsOfKey == key.name.lowercaseWordsOfKey
    let isInDetails = details.lowercased().holds(bytesOf: summary.lowercased())
    var parts = [details]
    if !repeatsName, !isInDetails {
      parts.insert(summary.hasSuffix(".") || summary.hasSuffix("?") ? summary : summary + ".", at: 0)
    }
    if case .other(let signature) = key.type { parts.append(GSettingsError.variant(signature).text + ".") }
    let help = parts.filter { $0.count > 1 }.joined(separator: " ")
    description.help = help.isEmpty ? nil : .verbatim(help)
  }

  private func variant(of type: SettingType) -> Variant {
    var details = Variant.Details()
    let kind: ValueKind
    switch type {
    case .boolean: kind = .toggle
    case .integer(let range): kind = .integer(range.clamped(to: Int128(Int64.min)...Int128(Int64.max)))
    case .double(let range): kind = .decimal(range)
    case .string, .other: kind = .text
    case .choice(let names): kind = .choice(names.map { Choice(.string($0), isReadable: true) })
    case .list: kind = .list
    case .tuple: (kind, details.newTuple) = (.list, type.blankValue)
    case .dictionary: kind = .table
    }
    let variant = variants[type] ?? Variant(kind, authority: .enforced, details: details)
    variants[type] = variant
    return variant
  }
}

extension InstalledSchemas {
  /// Why nothing can be set at a path.
  func problem(withUnknown path: ConfigPath, _ value: ConfigValue) -> ValueProblem {
    let whole = path.appending(value.leafPaths().first ?? .root)
    let name = whole.lastKey ?? ""
    let cause: GSettingsError =
      if isTable(whole) {
        .isSchema
      } else if let schema = self[whole.parent] {
        .noSuchKey(name, nearest: name.nearest(among: schema.keyNames))
      } else {
        .noSuchSchema(whole.parent.description, nearest: whole.parent.description.nearest(among: all.map(\.id)))
      }
    return ValueProblem(at: whole, cause, kind: .unknownKey)
  }
}
