import KnobsDocument

/// Checks values against the schemas of a library. `format` is an annotation, and is not checked.
package final class SchemaValidator {
  package struct Report {
    package var violations: [SchemaViolation] = []

    /// What the schema demands but could not be checked, because a document is missing or a pattern is unreadable.
    package var unchecked: [SchemaViolation] = []

  }

  /// What one schema found, and the keys or items that it has looked at.
  struct Outcome {
    var violations: [SchemaViolation] = []
    var evaluated: Set<ConfigPath.Step> = []

    var isValid: Bool { violations.isEmpty }

    mutating func add(_ error: ViolationReason, at path: ConfigPath) {
      violations.append(SchemaViolation(at: path, error))
    }

    mutating func add(_ other: Outcome) {
      violations += other.violations
      evaluated.formUnion(other.evaluated)
    }
  }

  private static let depthLimit: Int = 1200
  private static let baseSteps: Int = 100_000
  private static let stepsPerValue: Int = 300

  let library: SchemaLibrary
  var path: ConfigPath = .root

  /// While this is set, what lies off the way to it is not looked at.
  var focus: ConfigPath?

  /// Whether some schema around the present one asks what has been looked at.
  var tracksEvaluated: Bool = false

  private let root: ConfigValue
  private var trail: [(schema: Schema, depth: Int)] = []
  private var stepsLeft: Int = baseSteps
  private var hasExtraSteps: Bool = false
  private var limit: SchemaViolation?
  private var unchecked: [SchemaViolation] = []

  private init(library: SchemaLibrary, root: ConfigValue, focus: ConfigPath?) {
    self.library = library
    self.root = root
    self.focus = focus
  }

  /// With `focus`, only what a change at that path can have a bearing on is checked.
  package static func check(_ value: ConfigValue, in library: SchemaLibrary, focus: ConfigPath? = nil) -> Report {
    library.refreshPatterns()
    return check(value, against: library.root, in: library, focus: focus)
  }

  static func check(
    _ value: ConfigValue, against schema: Schema, in library: SchemaLibrary, focus: ConfigPath? = nil
  ) -> Report {
    let validator = SchemaValidator(library: library, root: value, focus: focus)
    let found = validator.check(value, against: schema).violations
    if let limit = validator.limit { return Report(violations: [limit], unchecked: validator.unchecked) }
    // "Use text" adds nothing to a list of the texts that are allowed.
    let chosen = Set(found.filter(\.namesValues).map(\.path))
    let telling = found.filter { $0.namesValues || !chosen.contains($0.path) }
    return Report(violations: telling.uniqued(), unchecked: validator.unchecked)
  }

  func check(_ value: ConfigValue, against schema: Schema) -> Outcome {
    guard enter(schema) else { return Outcome() }
    let wasTracking = tracksEvaluated
    if case .unevaluated? = schema.rules.last { tracksEvaluated = true }
    var outcome = Outcome()
    for rule in schema.rules { apply(rule, of: schema, to: value, &outcome) }
    tracksEvaluated = wasTracking
    trail.removeLast()
    return outcome
  }

  /// Checks all of a value, because whether it is valid decides something else.
  func test(_ value: ConfigValue, against schema: Schema) -> Outcome {
    let former = focus
    focus = nil
    defer { focus = former }
    return check(value, against: schema)
  }

  /// Nil when that cannot be told.
  func matches(_ text: String, pattern: String) -> Bool? {
    switch library.pattern(pattern).test(text) {
    case .matches: return true
    case .differs: return false
    case .unreadable: note(.unreadablePattern(pattern))
    case .exhausted: stop(.slowPattern(pattern))
    }
    return nil
  }

  private func apply(_ rule: SchemaConstraint, of schema: Schema, to value: ConfigValue, _ outcome: inout Outcome) {
    let gapCount = unchecked.count
    switch rule {
    case .reference(let text, let isDynamic):
      let target = isDynamic ? dynamicTarget(of: text, from: schema) : schema.target
      guard let target else { return note(.missingReference(text)) }
      outcome.add(check(value, against: target))
    case .all(let schemas):
      for schema in schemas { outcome.add(check(value, against: schema)) }
    case .any(let schemas, let exactlyOne):
      outcome.add(checkAlternatives(schemas, exactlyOne: exactlyOne, value))
    case .not(let schema):
      guard test(value, against: schema).isValid, unchecked.count == gapCount else { return }
      outcome.add(.notTogether(keys: value.table == nil ? [] : schema.requiredKeys), at: path)
    case .condition(let condition, let then, let otherwise):
      let tested = test(value, against: condition)
      guard !tested.isValid || unchecked.count == gapCount else { return }
      if tested.isValid { outcome.add(tested) }
      if let branch = tested.isValid ? then : otherwise { outcome.add(test(value, against: branch)) }
    case .dependent(let key, let schema):
      if value.table?[key] != nil { outcome.add(test(value, against: schema)) }
    case .items, .contains, .properties, .propertyNames, .required, .unevaluated:
      if !value.isScalar { applyToContents(rule, of: schema, to: value, &outcome) }
    default:
      if let error = error(of: rule, for: value) { outcome.add(error, at: path) }
    }
  }

  private func checkAlternatives(_ schemas: [Schema], exactlyOne: Bool, _ value: ConfigValue) -> Outcome {
    var result = Outcome()
    var failures: [Outcome] = []
    var (fitting, uncertain) = (0, 0)
    let gapCount = unchecked.count
    for schema in schemas where fitting == 0 || exactlyOne || tracksEvaluated {
      let outcome = test(value, against: schema)
      if outcome.isValid { fitting += 1 }
      // Since a format is not checked, a schema that has one only may fit.
      if outcome.isValid, (schema.format ?? schema.target?.format) != nil { uncertain += 1 }
      if outcome.isValid { result.add(outcome) } else { failures.append(outcome) }
    }
    if fitting == 0 {
      result.violations = SchemaViolation.explaining(failures.map(\.violations), at: path)
      // The value is wrong anyway, and calling its keys unknown as well would mislead.
      for failure in failures { result.evaluated.formUnion(failure.evaluated) }
    } else if exactlyOne, fitting - uncertain > 1, unchecked.count == gapCount {
      result.violations = [SchemaViolation(at: path, .fitsSeveral(fitting))]
    }
    return result
  }

  /// What a dynamic reference means here: the outermost schema on the way that has its anchor.
  private func dynamicTarget(of reference: String, from schema: Schema) -> Schema? {
    let target = library.resolve(reference, from: schema)
    guard let name = target?.dynamicAnchor, reference.hasSuffix("#" + name) else { return target }
    let anchors = trail.compactMap { library.anchor(name, in: $0.schema) }
    return anchors.first { $0.dynamicAnchor == name } ?? target
  }

  /// Returns false when checking has to stop.
  private func enter(_ schema: Schema) -> Bool {
    guard limit == nil else { return false }
    stepsLeft -= 1
    if stepsLeft == 0, !hasExtraSteps {
      stepsLeft = root.size * Self.stepsPerValue
      hasExtraSteps = true
    }
    let depth = path.steps.count
    let onThisValue = trail.reversed().prefix { $0.depth == depth }
    if onThisValue.contains(where: { $0.schema === schema }) {
      stop(.referenceLoop)
    } else if stepsLeft <= 0 {
      stop(.referencesMultiply)
    } else if trail.count >= Self.depthLimit {
      stop(.referencesTooDeep)
    }
    if limit == nil { trail.append((schema, depth)) }
    return limit == nil
  }

  private func stop(_ reason: ViolationReason) {
    limit = limit ?? SchemaViolation(at: path, reason)
  }

  private func note(_ reason: ViolationReason) {
    unchecked.append(SchemaViolation(at: path, reason))
  }
}

extension ConfigValue {
  /// How many values this is.
  fileprivate var size: Int { (list ?? table?.values ?? []).reduce(1) { $0 + $1.size } }
}
