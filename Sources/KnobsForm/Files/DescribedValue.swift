import KnobsDescription
import KnobsDocument

/// One version of a file's values, with the sources that describe them.
@MainActor
final class DescriptionContext {
  let sources: DescriptionSources
  /// Its document lags behind `values` by what is being typed.
  let file: DescribedFile
  let values: ConfigValue
  /// Nil where nothing but a key's own line decides its value.
  let precedence: (any Precedence)?
  private let typedKey: ConfigPath?

  init(
    sources: DescriptionSources, file: DescribedFile, values: ConfigValue, precedence: (any Precedence)? = nil,
    typedKey: ConfigPath? = nil
  ) {
    self.precedence = precedence
    self.typedKey = typedKey
    self.sources = sources
    self.file = file
    self.values = values
  }

  var traits: FormatTraits { file.traits }
  var validator: SchemaEditValidator { SchemaEditValidator(sources: sources, traits: traits) }

  /// What is being typed has found its place already, though the document does not have it yet.
  func valueInForce(at key: ConfigPath) -> ValueInForce? { key == typedKey ? nil : precedence?.valueInForce(at: key) }

  func place(_ step: ConfigPath.Step, in container: KeyContext.Container) -> KeyContext {
    var place = KeyContext(step, in: container)
    place.value = valueInForce(at: place.path)?.value(over: place.value) ?? place.value
    return place
  }

  func description(of place: KeyContext) -> SettingDescription {
    var description = sources.description(of: place, in: file)
    if place.isItem { description.fallback = nil }
    return description
  }
}

/// One key or item of a file, set or not, taken as one variant of its description. It never changes.
///
/// The rules of a setting are functions of this: ``ValueEditBuilder``, ``InitialValue``, ``FileSettingStatus``.
@MainActor
final class DescribedValue {
  let path: ConfigPath
  let description: SettingDescription
  let variant: Variant
  let parent: DescribedValue?
  let context: DescriptionContext

  private(set) lazy var table: TableDescription? =
    kind == .table ? context.sources.description(ofTable: asContainer, in: context.file) : nil

  private(set) lazy var inForce: ValueInForce? = context.valueInForce(at: path)

  /// Without a `variant`, it takes the likeliest.
  init(
    at path: ConfigPath, _ description: SettingDescription, as variant: Variant? = nil, in parent: DescribedValue?,
    of context: DescriptionContext
  ) {
    self.path = path
    self.description = description
    self.variant = variant ?? description.likeliest ?? Variant(.raw, authority: .advisory)
    self.parent = parent
    self.context = context
  }

  /// Where the key leads through a union, it goes by the variant that has it, as a user would have to.
  static func at(_ key: ConfigPath, of context: DescriptionContext) -> DescribedValue {
    let root = DescribedValue(
      at: .root, context.description(of: KeyContext(rootOf: context.values)), in: nil, of: context)
    return key.steps.reduce(root) { outer, step in
      (outer.variant(holding: step).map(outer.taken) ?? outer).child(step)
    }
  }

  var kind: ValueKind { variant.kind }
  var traits: FormatTraits { context.traits }

  /// What the file has here, or what the default of an unset list around it has.
  var held: ConfigValue? {
    guard let step = path.steps.last else { return context.values }
    return parent?.members?[step]
  }

  /// The same, unless another line gives the setting its value.
  var shown: ConfigValue? { inForce.map { $0.value(over: held) } ?? held }

  /// The table or the list that its children are read from.
  var members: ConfigValue? { kind == .list ? held?.nonNull.map(typed) ?? storableDefault : held }

  var isSet: Bool {
    // The one item of a key that is not repeated has no path of its own.
    context.values[path] != nil || (provenance == .item && held != nil && parent?.isSet == true)
      || inForce?.isOwn == true
  }

  /// Whether a reset has a line to remove, in this file or another.
  var isRemovable: Bool { held != nil || inForce?.isRemovable == true }

  var currentValue: ConfigValue? {
    guard let value = shown?.nonNull.map(typed) else {
      // A switch that is commented out may show the default as well as its opposite.
      guard kind != .toggle || description.fallback?.isCommentedOut != true else { return nil }
      return defaultValue.flatMap { variant.fits($0) ? $0 : nil }
    }
    // What the file has is shown beside the choices, even if it is none of them.
    if case .choice = kind, value.isScalar, description.variants.count == 1 { return value }
    return variant.fits(value) ? value : nil
  }

  var defaultValue: ConfigValue? { inForce?.standing == .unknown ? nil : description.defaultValue.map(typed) }

  /// The default as it can be written to the file.
  var storableDefault: ConfigValue? { traits.hasNull ? defaultValue : defaultValue?.withoutNulls }

  var provenance: SettingProvenance {
    if path.isRoot { return .declared }
    if path.lastIndex != nil { return .item }
    return switch description.keyStatus {
    case .named: .declared
    case .entry: .entry
    case .unknown: .unknown
    case nil: .found
    }
  }

  var holdsNamedBlocks: Bool { context.file.document.holdsNamedBlocks(at: path) }

  var asContainer: KeyContext.Container {
    KeyContext.Container(path: path, variant: variant, value: members, fallback: description.fallback)
  }

  /// A value as this variant sees it.
  func typed(_ value: ConfigValue) -> ConfigValue { context.file.reading(of: value, at: path, as: variant) }

  func child(_ step: ConfigPath.Step) -> DescribedValue {
    let place = context.place(step, in: asContainer)
    return DescribedValue(at: place.path, context.description(of: place), in: self, of: context)
  }

  func taken(as variant: Variant) -> DescribedValue {
    DescribedValue(at: path, description, as: variant, in: parent, of: context)
  }

  /// The same key and variant in another version of the file.
  func moved(to context: DescriptionContext) -> DescribedValue {
    DescribedValue(at: path, description, as: variant, in: parent?.moved(to: context), of: context)
  }

  /// The other variant that this must be taken as, to have a key or an item.
  func variant(holding step: ConfigPath.Step) -> Variant? {
    let wanted: ValueKind = step.key == nil ? .list : .table
    guard kind != wanted, let other = description.variants.first(where: { $0.kind == wanted }) else { return nil }
    guard let value = held?.nonNull else { return other }
    // A key that may be repeated is a list of one item while it is not.
    let isRepeatable = wanted == .list && other.isEnforced && traits.isTextual
    return isRepeatable && value.isScalar ? other : nil
  }
}
