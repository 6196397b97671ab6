import KnobsDocument
import KnobsStore

extension Subject {
  func get(_ arguments: Arguments) throws {
    guard let key = arguments.key.map(document.resolve) else { return try output(document.value.json(indent: "  ")) }
    if let problem = store.state.value.problems.first(where: { $0.path.overlaps(key) }) {
      throw store.sync.describe(problem)
    }
    guard let value = value(at: key) else { throw missing(key) }
    try output(value.isScalar && !arguments.has(.json) ? value.plainText : value.json(indent: "  "))
  }

  func list(_ arguments: Arguments) throws {
    guard hasForm else {
      throw Failure("list knows only Knobs' own settings; knobs get -f FILE prints all that a file holds")
    }
    let rows = store.form.settings.compactMap { setting in
      setting.key.map { (key: $0, setting: setting, isSet: document.value[$0] != nil) }
    }
    guard !arguments.has(.json) else {
      let objects = rows.map { key, setting, isSet -> ConfigValue in
        let fields: [(String, ConfigValue?)] = [
          ("key", .string(key.description)), ("title", .string(setting.title)),
          ("control", .string(setting.control.name)),
          ("set", .bool(isSet)), ("value", setting.value.value), ("default", setting.defaultValue),
          ("description", setting.description.map { .string($0) }),
        ]
        return .table(ConfigTable(fields.compactMap { name, value in value.map { (name, $0) } }))
      }
      return try output(ConfigValue.list(objects).json(indent: "  "))
    }
    let pairs = rows.map { "\($0.key) = \($0.setting.value.value ?? .null)" }
    let width = pairs.map(\.count).filter { $0 <= 50 }.max() ?? 0
    for (pair, row) in zip(pairs, rows) {
      let padding = String(repeating: " ", count: max(0, width - pair.count))
      try output("\(pair)\(padding)  # \(row.setting.title)\(row.isSet ? "" : " (default)")")
    }
  }

  /// Warnings alone leave the exit status at 0.
  func check(_ arguments: Arguments) throws {
    let state = store.state.value
    let errors = state.failure.map { [$0] } ?? state.problems.map(store.sync.describe)
    let warnings = document.warnings.map {
      StoreError(.invalid, file: fileName, at: $0.location, "warning: " + $0.message)
    }
    let findings = (errors.map { ($0, "error") } + warnings.map { ($0, "warning") }).sorted {
      ($0.0.location?.line ?? 0) < ($1.0.location?.line ?? 0)
    }
    if arguments.has(.json) {
      let objects = findings.map { finding, severity in
        let place =
          finding.location.map { [("line", ConfigValue.integer($0.line)), ("column", .integer($0.column))] } ?? []
        let text = [("severity", ConfigValue.string(severity)), ("message", .string(finding.cause))]
        return ConfigValue.table(ConfigTable([("file", .string(finding.file))] + place + text))
      }
      try output(ConfigValue.list(objects).json(indent: "  "))
    } else {
      for (finding, _) in findings { try output(finding.description.withoutControls) }
    }
    if !errors.isEmpty { throw Failure("") }
  }
}
