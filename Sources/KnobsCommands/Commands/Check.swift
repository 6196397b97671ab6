import KnobsDocument
import KnobsPrograms
import KnobsStore
import KnobsText

extension Command {
  /// Warnings alone leave the exit status at 0.
  static let check: Command = Command(
    name: "check", summary: tr("Print problems as FILE:LINE:COLUMN: message"),
    options: [.noCheck], takesBrokenFile: true, needsManual: true
  ) { subject, arguments in
    let verdict = subject.verdict
    let errors = subject.errors + subject.errors(of: verdict)
    var findings = errors.map { Finding(error: $0, severity: "error") }
    var warnings = subject.warnings + subject.warningsOfOtherFiles
    warnings += subject.omissions(of: verdict).map { subject.warning(CommandFault.notChecked($0), at: nil) }
    findings += warnings.map { Finding(error: $0, severity: "warning") }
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

  /// What the file's own program says.
  fileprivate var verdict: Verdict? {
    let state = store.state.value
    guard state.failure == nil, state.fileExists else { return nil }
    return store.saveCheck?.verdict(on: store.document.bytes, after: nil)
  }

  fileprivate func errors(of verdict: Verdict?) -> [StoreError] {
    guard case .refused(let complaints)? = verdict else { return [] }
    return zip(complaints, store.objections(of: complaints)).map { complaint, objection in
      let place = complaint.line.map { SourceLocation(line: $0, column: 1) }
      return StoreError(.invalid, file: store.file.name, at: place, objection)
    }
  }

  /// What the program has not been asked about, or could not tell.
  fileprivate func omissions(of verdict: Verdict?) -> [Omission] {
    switch verdict {
    case nil, .unchecked(.noCheck): []
    case .unchecked(let omission): [store.hidingSecrets(in: omission)]
    case .accepted, .refused: (store.saveCheck as? ProgramCheck)?.omissions(in: store.document.bytes) ?? []
    }
  }

  fileprivate var warningsOfOtherFiles: [StoreError] {
    guard let includes = session?.includes, includes.isNeeded else { return [] }
    let precedence = includes.current()
    let rivals = store.document.value.leafPaths().compactMap { key in precedence.rival(of: key).map { (key, $0) } }
    let losers = zip(rivals, store.document.locations(of: rivals.map(\.0))).map {
      warning(CommandFault.rival($0.0, $0.1), at: $1)
    }
    return losers + precedence.gaps.map { warning($0, at: nil) }
  }

  fileprivate var warnings: [StoreError] {
    let document = store.document
    var warnings = document.warnings.map { warning($0.reason, at: $0.location) }
    let doubts = store.model?.doubts ?? []
    for (doubt, place) in zip(doubts, document.locations(of: doubts.map(\.path))) {
      warnings.append(warning(doubt.message, at: place))
    }
    if let obstacle = session?.schema.value.obstacle {
      warnings.append(warning(obstacle, at: nil))
    }
    return warnings
  }
}
