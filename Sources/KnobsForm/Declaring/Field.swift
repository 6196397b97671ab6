import KnobsDescription
import KnobsDocument

/// The field, or computed property, that a row edits, with its type erased.
@MainActor
final class Field<Root: Codable & Equatable> {
  let description: SettingDescription
  let keyPath: PartialKeyPath<Root>
  let keys: FieldKeyFinder<Root>
  let presence: KeyPathGuard<Root>
  let isOptional: Bool
  /// Whether its control shows only which of several forms the value has, as a switch does for an optional.
  let showsOnlyForm: Bool

  /// The value as the row's control has it.
  let value: (Root) -> ConfigValue?

  /// Writes a value of the control. One that the field's type cannot hold leaves it as it is.
  let write: (inout Root, ConfigValue?) -> Void
  let copy: (_ source: Root, _ destination: inout Root) -> Void

  /// Some values that its control could have.
  private let samples: () -> [ConfigValue]
  private let validate: ((ConfigValue) throws -> Void)?

  /// `probes` are two or more values that differ in every key that the field stands for. Without them, some are made up.
  init<Value: Codable & Equatable>(
    _ description: SettingDescription, _ keyPath: WritableKeyPath<Root, Value>, key: String?,
    probes: [Value] = [], isOptional: Bool = false, presentation: ValueTransformer<Value> = ValueTransformer()
  ) {
    self.description = description
    self.keyPath = keyPath
    self.isOptional = isOptional
    showsOnlyForm = presentation.showsOnlyForm
    keys = FieldKeyFinder(of: keyPath, probes: probes, given: key)
    presence = KeyPathGuard(keyPath, probes: probes)
    samples = { probes.compactMap(presentation.show) }
    validate = presentation.validate
    value = { presentation.show($0[keyPath: keyPath]) }
    write = { root, value in
      if let new = try? presentation.read(value ?? .null) {
        root[keyPath: keyPath] = new
      }
    }
    copy = { $1[keyPath: keyPath] = $0[keyPath: keyPath] }
  }

  var kind: ValueKind { description.likeliest?.kind ?? .raw }

  /// Whether the file has at `key` just what the control shows, and not, say, milliseconds for its seconds.
  func isLiteral(at key: ConfigPath, in root: Root) -> Bool {
    samples().allSatisfy { sample in
      var changed = root
      write(&changed, sample)
      return ConfigValue(encoding: changed)?[key] == sample
    }
  }

  /// What the row's own limits have against the field's value in `root`.
  func validationError(in root: Root) -> (any Message)? {
    guard validate != nil || kind.isNumber else { return nil }
    return value(root).flatMap(validationError)
  }

  func validationError(to value: ConfigValue) -> (any Message)? {
    if let error = kind.inputError(for: value) { return error }
    do {
      try validate?(value)
      return nil
    } catch {
      return VerbatimMessage(String(describing: error))
    }
  }
}

extension ValueKind {
  /// What would be accepted instead of `value`, in the words that the control itself uses.
  func inputError(for value: ConfigValue) -> InputError? {
    switch self {
    case .integer(let range):
      let isValid = value.number?.exactly(Int128.self).map(range.contains) == true
      return isValid ? nil : .wholeNumberWithin(range)
    case .decimal(let range):
      let isValid = value.number.map { $0.isFinite && range.contains($0.double) } == true
      return isValid ? nil : .numberWithin(range)
    case .toggle:
      return value.bool == nil ? .bool : nil
    default:
      return nil
    }
  }
}
