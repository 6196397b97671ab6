import KnobsDocument
import KnobsPrograms
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  /// Warnings alone leave the exit status at 0.
  static let check: Command = Command(
    name: "check", summary: tr("Print problems as FILE:LINE:COLUMN: message"),
    options: [.noCheck], takesBrokenFile: true, needsManual: true
  ) { call in
    let check = FileCheck(source: call.source)
    let errors = call.errors + check.programErrors
    var items = errors.map { CheckMessage(error: $0, severity: "error") }
    items += check.warnings.map { CheckMessage(error: $0, severity: "warning") }
    items.sort { $0.line < $1.line }
    if call.arguments.has(.json) {
      try output(json: .list(items.map(\.json)))
    } else {
      try output(lines: items.map(\.error.description))
    }
    if !errors.isEmpty { throw AlreadyReported() }
  }
}

private struct CheckMessage {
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

/// What the file's own program says about it, and all that is worth a warning.
@MainActor
private struct FileCheck {
  private let source: ConfigSource
  private let document: ConfigDocument
  private let verdict: CheckVerdict?

  init(source: ConfigSource) {
    let state = source.store.state.value
    self.source = source
    document = source.store.document
    verdict =
      state.failure == nil && state.fileExists ? source.store.saveCheck?.verdict(on: document.bytes, after: nil) : nil
  }

  var programErrors: [StoreError] {
    guard case .refused(let diagnostics)? = verdict else { return [] }
    return source.store.messages.errors(for: diagnostics)
  }

  var warnings: [StoreError] {
    let valueWarnings = source.store.model?.warnings ?? []
    var warnings = document.warnings.map { source.warning($0.reason, at: $0.location) }
    let locations = document.locations(of: valueWarnings.map(\.path))
    warnings += zip(valueWarnings, locations).map { source.warning($0.message, at: $1) }
    if let error = source.session?.schema.value.error { warnings.append(source.warning(error)) }
    return warnings + precedenceWarnings + skippedChecks.map { source.warning(CommandError.notChecked($0)) }
  }

  /// What the program has not been asked about, or could not tell.
  private var skippedChecks: [SkippedCheck] {
    switch verdict {
    case nil, .unchecked(.noCheck): []
    case .unchecked(let skipped): [skipped.hidingSecrets(of: document.bytes, by: source.store.messages.masker)]
    case .accepted, .refused: (source.store.saveCheck as? ProgramCheck)?.skippedChecks(in: document.bytes) ?? []
    }
  }

  private var precedenceWarnings: [StoreError] {
    guard let resolver = source.resolver() else { return [] }
    let ineffective = document.value.leafPaths().compactMap { key -> (key: ConfigPath, warning: EditWarning)? in
      guard key.lastKey != nil, case let resolution = resolver.resolve(key) else { return nil }
      if resolution.displacedLine != nil { return (key, .displaced(key)) }
      return resolution.winner(over: key).map { (key, .overridden(key, by: $0.place.description)) }
    }
    let losers = zip(ineffective, document.locations(of: ineffective.map(\.key))).map {
      source.warning($0.warning, at: $1)
    }
    return losers + resolver.warnings.map { source.warning($0) }
  }
}
