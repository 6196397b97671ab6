import KnobsDocument

/// Checks values against the schemas of a library. `format` is an annotation, and is not checked.
package final class Validator {
  package struct Report {
    package var violations: [Violation] = []

    /// What the schema demands but could not be checked, because a document is missing or a pattern is unreadable.
    package var gaps: [Violation] = []

    package init(violations: [Violation] = [], gaps: [Violation] = []) {
      self.violations = violations
      self.gaps = gaps
    }
  }

  /// What one schema found, and the keys or items that it has looked at.
  struct Outcome {
    var violations: [Violation] = []
    var evaluated: Set<ConfigPath.Step> = []

    var isValid: Bool { violations.isEmpty }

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
  private var limit: Violation?
  private var gaps: [Violation] = []

  private init(library: SchemaLibrary, root: ConfigValue, focus: ConfigPath?) {
    self.library = library
    self.root = root
    self.focus = focus
  }

  /// With `focus`, only what a change at that path can have a bearing on is checked.
  package static func check(
    _ value: ConfigValue, against schema: Schema? = nil, in library: SchemaLibrary, focus: ConfigPath? = nil
  ) -> Report {
    if schema == nil { library.refreshPatterns() }
    let validator = Validator(library: library, root: value, focus: focus)
    let found = validator.check(value, against: schema ?? library.root).violations
    if let limit = validator.limit { return Report(violations: [limit], gaps: validator.gaps) }
    // "Use text" adds nothing to a list of the texts that are allowed.
    let chosen = Set(found.filter(\.namesValues).map(\.path))
    var seen: Set<String> = []
    let distinct = found.filter {
      ($0.namesValues || !chosen.contains($0.path)) && seen.insert("\($0.path) \($0.advice)").inserted
    }
    return Report(violations: distinct, gaps: validator.gaps)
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

  func violation(_ advice: String) -> Violation { Violation(at: path, .other, advice) }

  /// Nil when that cannot be told.
  func matches(_ text: String, pattern: String) -> Bool? {
    switch library.pattern(pattern).test(text) {
    case .matches: return true
    case .differs: return false
    case .unreadable: note("Not checked: the schema's pattern \(ConfigValue.string(pattern).excerpt) cannot be read")
    case .exhausted:
      stop("Not checked: the schema's pattern \(ConfigValue.string(pattern).excerpt) takes too long on this text")
    }
    return nil
  }

  private func apply(_ rule: Rule, of schema: Schema, to value: ConfigValue, _ outcome: inout Outcome) {
    let gapCount = gaps.count
    switch rule {
    case .reference(let text, let isDynamic):
      guard let target = isDynamic ? library.resolve(text, from: schema) : schema.target else {
        return note("Not checked: the schema refers to \(text), which is not at hand")
      }
      outcome.add(check(value, against: isDynamic ? outermost(target, anchoredBy: text) : target))
    case .all(let schemas):
      for schema in schemas { outcome.add(check(value, against: schema)) }
    case .any(let schemas, let exactlyOne):
      outcome.add(checkAlternatives(schemas, exactlyOne: exactlyOne, value))
    case .not(let schema):
      guard test(value, against: schema).isValid, gaps.count == gapCount else { return }
      let keys = value.table == nil ? [] : schema["required"]?.list?.map(\.plainText) ?? []
      let advice =
        keys.count == 1 ? "\(keys[0]) cannot be set here" : "\(keys.listed(with: "and")) cannot be set together"
      outcome.violations.append(violation(keys.isEmpty ? "The schema rules this value out" : advice))
    case .condition(let condition, let then, let otherwise):
      let tested = test(value, against: condition)
      guard !tested.isValid || gaps.count == gapCount else { return }
      if tested.isValid { outcome.add(tested) }
      if let branch = tested.isValid ? then : otherwise { outcome.add(test(value, against: branch)) }
    case .dependent(let key, let schema):
      if value.table?[key] != nil { outcome.add(test(value, against: schema)) }
    case .items, .contains, .properties, .propertyNames, .required, .unevaluated:
      if !value.isScalar { applyToContents(rule, of: schema, to: value, &outcome) }
    default:
      if let violation = violation(of: rule, by: value) { outcome.violations.append(violation) }
    }
  }

  private func checkAlternatives(_ schemas: [Schema], exactlyOne: Bool, _ value: ConfigValue) -> Outcome {
    var (result, failures, fitting): (Outcome, [Outcome], Int) = (Outcome(), [], 0)
    let gapCount = gaps.count
    for schema in schemas where fitting == 0 || exactlyOne || tracksEvaluated {
      let outcome = test(value, against: schema)
      if outcome.isValid { fitting += 1 }
      if outcome.isValid { result.add(outcome) } else { failures.append(outcome) }
    }
    if fitting == 0 {
      result.violations = Violation.explaining(failures.map(\.violations), at: path)
      // The value is wrong anyway, and calling its keys unknown as well would mislead.
      for failure in failures { result.evaluated.formUnion(failure.evaluated) }
    } else if exactlyOne, fitting > 1, gaps.count == gapCount {
      result.violations = [violation("This fits \(fitting) of the schema's alternatives, and must fit just one")]
    }
    return result
  }

  private func outermost(_ target: Schema, anchoredBy reference: String) -> Schema {
    guard let name = target["$dynamicAnchor"]?.string, reference.hasSuffix("#" + name) else { return target }
    let anchors = trail.compactMap { library.anchor(name, in: $0.schema) }
    return anchors.first { $0["$dynamicAnchor"]?.string == name } ?? target
  }

  /// Returns false when checking has to stop.
  private func enter(_ schema: Schema) -> Bool {
    guard limit == nil else { return false }
    stepsLeft -= 1
    if stepsLeft == 0, !hasExtraSteps { (stepsLeft, hasExtraSteps) = (root.size * Self.stepsPerValue, true) }
    let depth = path.steps.count
    if trail.reversed().prefix(while: { $0.depth == depth }).contains(where: { $0.schema === schema }) {
      stop("Not checked: the schema's references go round in a loop")
    } else if trail.count >= Self.depthLimit || stepsLeft <= 0 {
      stop("Not checked: the schema's references " + (stepsLeft <= 0 ? "multiply without end" : "are nested too deep"))
    }
    if limit == nil { trail.append((schema, depth)) }
    return limit == nil
  }

  private func stop(_ reason: String) {
    limit = limit ?? violation(reason)
  }

  private func note(_ reason: String) {
    gaps.append(violation(reason))
  }
}

extension ConfigValue {
  /// How many values this is.
  fileprivate var size: Int { (list ?? table?.values ?? []).reduce(1) { $0 + $1.size } }
}
