import KnobsDocument
import KnobsStore
import KnobsText

extension Command {
  /// Warnings alone leave the exit status at 0.
  static let check: Command = Command(
    name: "check", summary: tr("Print problems as FILE:LINE:COLUMN: message"),
    takesBrokenFile: true
  ) { subject, arguments in
    let errors = subject.errors
    var findings = errors.map { Finding(error: $0, severity: "error") }
    findings += subject.warnings.map { Finding(error: $0, severity: "warning") }
    findings.sort { $0.line < $1.line }
    if arguments.has(.json) {
      try output(json: .list(findings.map(\.json)))
    } else {
      try output(lines: findings.map(\.error.description))
    }
    if !errors.isEmpty { throw AlreadyReported() }
  }
}

private struct Finding {
  let error: StoreError
  let severity: String

  var line: Int { error.location?.line ?? 0 }

  var json: ConfigValue {
    .object([
      "file": .string(error.file),
      "line": error.location.map { .integer($0.line) },
      "column": error.location.map { .integer($0.column) },
      "severity": .string(severity),
      "message": .string(error.cause.text),
    ])
  }
}

extension Subject {
  /// Why the file cannot be read, or else each value in it that cannot be used.
  var errors: [StoreError] {
    let state = store.state.value
    return state.failure.map { [$0] } ?? store.errors(for: state.problems)
  }

  fileprivate var warnings: [StoreError] {
    func warning(_ message: some Message, at location: SourceLocation?) -> StoreError {
      StoreError(.invalid, file: store.file.name, at: location, Warning(message))
    }
    let document = store.document
    var warnings = document.warnings.map { warning($0.reason, at: $0.location) }
    for doubt in store.model?.doubts ?? [] {
      warnings.append(warning(doubt.message, at: document.location(of: doubt.path)))
    }
    if let obstacle = session?.schema.value.obstacle {
      warnings.append(warning(obstacle, at: nil))
    }
    return warnings
  }
}
