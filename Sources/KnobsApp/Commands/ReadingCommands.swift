import KnobsDocument
import KnobsStore

extension Subject {
  func get(_ arguments: Arguments) throws {
    guard let key = arguments.key.map(document.resolve) else { return try output(document.value.json(indent: "  ")) }
    if isOwn, let problem = store.state.value.problems.first(where: { $0.path.overlaps(key) }) {
      throw store.sync.describe([problem])[0]
    }
    guard let value = value(at: key) else { throw missing(key) }
    try output(value.isScalar && !arguments.has(.json) ? value.plainText : value.json(indent: "  "))
  }

  func list(_ arguments: Arguments) throws {
    let rows = store.form.settings.compactMap { setting in
      setting.key.map {
        (key: $0, setting: setting, isSet: (setting as? FileSetting)?.isSet ?? (document.value[$0] != nil))
      }
    }
    // The INI family's values are text here too, as they are for `get`.
    func value(of setting: Setting, at key: ConfigPath) -> ConfigValue? {
      let value =
        isOwn
        ? setting.currentValue
        : document.value[key] ?? (setting as? FileSetting)?.spelledDefault ?? setting.currentValue
      return value.map { store.masking($0, at: key) }
    }
    guard !arguments.has(.json) else {
      let objects = rows.map { key, setting, isSet -> ConfigValue in
        let fields: [(String, ConfigValue?)] = [
          ("key", .string(key.description)), ("title", .string(setting.title)),
          ("control", .string(setting.control.name)),
          ("set", .bool(isSet)), ("value", value(of: setting, at: key)),
          (
            "default",
            ((setting as? FileSetting)?.spelledDefault ?? setting.defaultValue).map { store.masking($0, at: key) }
          ),
          ("description", setting.description.map { .string($0) }),
        ]
        return .table(ConfigTable(omittingNil: fields))
      }
      return try output(ConfigValue.list(objects).json(indent: "  "))
    }
    let values = rows.map { value(of: $0.setting, at: $0.key) }
    let pairs = zip(rows, values).map { row, value in
      "\(row.key)" + (value.map { " = " + ($0.isScalar ? $0.description : $0.excerpt) } ?? "")
    }
    let width = pairs.map(\.count).filter { $0 <= 50 }.max() ?? 0
    let lines = zip(zip(pairs, values), rows).map { shown, row in
      let isCommented = (row.setting as? FileSetting)?.isCommentedOut == true
      let (pair, state) = (
        shown.0, row.isSet ? "" : shown.1 == nil ? " (not set)" : isCommented ? " (commented out)" : " (default)"
      )
      let padding = String(repeating: " ", count: max(0, width - pair.count))
      return "\(pair)\(padding)  # \(row.setting.title)\(state)".withoutControls + "\n"
    }
    try output(lines.joined(), terminator: "")
  }

  /// Warnings alone leave the exit status at 0.
  func check(_ arguments: Arguments) throws {
    let state = store.state.value
    let schema = session?.schema.value
    let errors = state.failure.map { [$0] } ?? store.sync.describe(state.problems)
    var seen: Set<String> = []
    let gaps = session?.model.source.check(state.values).gaps.filter { seen.insert($0.advice).inserted } ?? []
    let doubts =
      document.warnings + gaps.map { DocumentError($0.advice, at: document.location(of: $0.path)) }
      + (schema?.library == nil ? [schema?.obstacle].compactMap { $0.map { DocumentError($0) } } : [])
    let warnings = doubts.map { StoreError(.invalid, file: fileName, at: $0.location, "warning: " + $0.message) }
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
