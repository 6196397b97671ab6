import KnobsDocument

/// The rules that look into a list or a table.
extension SchemaValidator {
  func applyToContents(_ rule: SchemaConstraint, of schema: Schema, to value: ConfigValue, _ outcome: inout Outcome) {
    switch rule {
    case .items(let first, let rest):
      for case .index(let index) in steps(into: value) {
        guard let inner = index < first.count ? first[index] : rest else { break }
        descend(.index(index), of: value, against: [inner], &outcome)
      }
    case .properties:
      for case .key(let key) in steps(into: value) {
        descend(.key(key), of: value, against: schemas(for: key, in: schema), &outcome)
      }
    case .unevaluated(let type, let rest) where type.includes(value):
      for step in steps(into: value) where !outcome.evaluated.contains(step) {
        descend(step, of: value, against: [rest], &outcome)
      }
    case .contains(let wanted, let range):
      if let items = value.list { count(wanted, among: items, within: range, &outcome) }
    case .propertyNames(let names):
      for case .key(let key) in steps(into: value) {
        let found = within(.key(key)) { test(.string(key), against: names).violations }
        outcome.violations += found.map { SchemaViolation(at: $0.path, .badName($0.error)) }
      }
    case .required(let keys, let cause):
      guard let table = value.table else { return }
      if let cause, table[cause] == nil { return }
      for key in keys where table[key] == nil {
        outcome.add(.required(by: cause), at: path.appending(.key(key)))
      }
    default:
      break
    }
  }

  private func schemas(for key: String, in schema: Schema) -> [Schema] {
    var known = [schema.schema("properties", key)]
    var isCertain = true
    for pattern in schema.names("patternProperties") {
      switch matches(key, pattern: pattern) {
      case true?: known.append(schema.schema("patternProperties", pattern))
      case false?: break
      case nil: isCertain = false
      }
    }
    if isCertain, known.allSatisfy({ $0 == nil }) {
      known.append(schema.schema("additionalProperties"))
    }
    return known.compactMap { $0 }
  }

  private func count(
    _ wanted: Schema, among items: [ConfigValue], within range: ClosedRange<Int>, _ outcome: inout Outcome
  ) {
    let found = items.indices.filter { index in
      within(.index(index)) { test(items[index], against: wanted).isValid }
    }
    outcome.evaluated.formUnion(found.map { .index($0) })
    let item = wanted["const"]
    if found.count < range.lowerBound {
      outcome.add(.mustContain(item, isMoreThanOnce: range.lowerBound > 1), at: path)
    } else if found.count > range.upperBound {
      outcome.add(.mayContain(item, atMost: range.upperBound), at: path)
    }
  }

  private func steps(into value: ConfigValue) -> [ConfigPath.Step] {
    guard let step = focus?.steps.dropFirst(path.steps.count).first else { return value.steps }
    return value[step] == nil ? [] : [step]
  }

  private func descend(
    _ step: ConfigPath.Step, of value: ConfigValue, against schemas: [Schema], _ outcome: inout Outcome
  ) {
    guard !schemas.isEmpty, let inner = value[step] else { return }
    if tracksEvaluated { outcome.evaluated.insert(step) }
    for schema in schemas {
      if schema.value == .bool(false) {
        outcome.add(step.key == nil ? .noMoreItems : .unknownKey, at: path.appending(step))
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
