import KnobsDocument

/// The rules that look into a list or a table.
extension Validator {
  func applyToContents(_ rule: Rule, of schema: Schema, to value: ConfigValue, _ outcome: inout Outcome) {
    switch rule {
    case .items(let first, let rest):
      for case .index(let index) in steps(into: value) {
        guard let inner = index < first.count ? first[index] : rest else { break }
        descend(.index(index), of: value, against: [inner], &outcome)
      }
    case .properties:
      for case .key(let key) in steps(into: value) {
        let tested = schema.names("patternProperties").map { ($0, matches(key, pattern: $0)) }
        let patterns = tested.filter { $0.1 == true }.map(\.0)
        let inner = [schema.schema("properties", key)] + patterns.map { schema.schema("patternProperties", $0) }
        let known = inner.compactMap { $0 }
        let others = tested.contains { $0.1 == nil } ? [] : schema.schema("additionalProperties").map { [$0] } ?? []
        descend(.key(key), of: value, against: known.isEmpty ? others : known, &outcome)
      }
    case .unevaluated(let type, let rest) where type.includes(value):
      for step in steps(into: value) where !outcome.evaluated.contains(step) {
        descend(step, of: value, against: [rest], &outcome)
      }
    case .contains(let wanted, let range):
      guard let items = value.list else { return }
      let found = items.indices.filter { index in within(.index(index)) { test(items[index], against: wanted).isValid }
      }
      outcome.evaluated.formUnion(found.map { .index($0) })
      guard !range.contains(found.count) else { return }
      let kind = wanted["const"]?.excerpt ?? "an item of the kind that the schema asks for"
      outcome.violations.append(
        found.count < range.lowerBound
          ? Violation(at: path, .missing, "This list must have \(kind)" + (range.lowerBound > 1 ? " more often" : ""))
          : violation("This list may have \(kind) at most \(range.upperBound) times"))
    case .propertyNames(let names):
      for case .key(let key) in steps(into: value) {
        for found in within(.key(key), { test(.string(key), against: names).violations }) {
          outcome.violations.append(Violation(at: found.path, .other, "This name is not allowed. \(found.advice)"))
        }
      }
    case .required(let keys, let cause):
      guard let table = value.table, cause.map({ table[$0] != nil }) ?? true else { return }
      for key in keys where table[key] == nil {
        let advice = "This must be set" + (cause.map { " when \($0) is" } ?? "")
        outcome.violations.append(Violation(at: path.appending(.key(key)), .missing, advice))
      }
    default:
      break
    }
  }

  private func steps(into value: ConfigValue) -> [ConfigPath.Step] {
    if let step = focus?.steps.dropFirst(path.steps.count).first { return value[step] == nil ? [] : [step] }
    return value.table?.keys.map { .key($0) } ?? value.list?.indices.map { .index($0) } ?? []
  }

  private func descend(
    _ step: ConfigPath.Step, of value: ConfigValue, against schemas: [Schema], _ outcome: inout Outcome
  ) {
    guard !schemas.isEmpty, let inner = value[step] else { return }
    if tracksEvaluated { outcome.evaluated.insert(step) }
    for schema in schemas {
      if schema.value == .bool(false) {
        let advice = step.key == nil ? "The list cannot have this many items" : "The schema does not know this key"
        outcome.violations.append(Violation(at: path.appending(step), step.key == nil ? .other : .unknownKey, advice))
      } else {
        outcome.violations += within(step) { check(inner, against: schema).violations }
      }
    }
  }

  private func within<Result>(_ step: ConfigPath.Step, _ body: () -> Result) -> Result {
    let wasTracking = tracksEvaluated
    tracksEvaluated = false
    path.steps.append(step)
    defer {
      path.steps.removeLast()
      tracksEvaluated = wasTracking
    }
    return body()
  }
}
