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
    var findings = errors.map { Finding(error: $0, severity: "error") }
    findings += check.warnings.map { Finding(error: $0, severity: "warning") }
    findings.sort { $0.line < $1.line }
    if call.arguments.has(.json) {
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

/// What the file's own program says about it, and all that is worth a warning.
@MainActor
private struct FileCheck {
  private let source: Source
  private let document: ConfigDocument
  private let verdict: Verdict?

  init(source: Source) {
    let state = source.store.state.value
    self.source = source
    document = source.store.document
    verdict =
      state.failure == nil && state.fileExists ? source.store.saveCheck?.verdict(on: document.bytes, after: nil) : nil
  }

  var programErrors: [StoreError] {
    guard case .refused(let complaints)? = verdict else { return [] }
    return source.store.report.errors(for: complaints)
  }

  var warnings: [StoreError] {
    let doubts = source.store.model?.doubts ?? []
    var warnings = document.warnings.map { source.warning($0.reason, at: $0.location) }
    warnings += zip(doubts, document.locations(of: doubts.map(\.path))).map { source.warning($0.message, at: $1) }
    if let obstacle = source.session?.schema.value.obstacle { warnings.append(source.warning(obstacle)) }
    return warnings + precedenceWarnings + omissions.map { source.warning(CommandFault.notChecked($0)) }
  }

  /// What the program has not been asked about, or could not tell.
  private var omissions: [Omission] {
    switch verdict {
    case nil, .unchecked(.noCheck): []
    case .unchecked(let omission): [omission.hidingSecrets(of: document.bytes, by: source.store.report.masker)]
    case .accepted, .refused: (source.store.saveCheck as? ProgramCheck)?.omissions(in: document.bytes) ?? []
    }
  }

  private var precedenceWarnings: [StoreError] {
    guard let precedence = source.precedence() else { return [] }
    let rivals = document.value.leafPaths().compactMap { key in precedence.rival(of: key).map { (key, $0) } }
    let losers = zip(rivals, document.locations(of: rivals.map(\.0))).map {
      source.warning(EditWarning.rival($0.0, $0.1), at: $1)
    }
    return losers + precedence.gaps.map { source.warning($0) }
  }
}
