import KnobsDocument

/// Which of some changes a file's program takes, and what it has against each of the others.
///
/// Making one runs the program's check, several times if that refuses, so it is for another thread.
struct CheckedChanges: Sendable {
  private let proposed: [UInt8]
  let accepted: ChangeSet
  /// How the accepted changes were checked.
  var verdict: CheckVerdict
  var checkRefusals: [CheckRefusal]

  /// The changes of the `overruled` keys are accepted unseen. The `standing` refusals are those of earlier reviews.
  init(of changeSet: ChangeSet, by check: any SaveCheck, overruled: [ConfigPath], standing: [CheckRefusal]) {
    var verdicts: [[UInt8]: CheckVerdict] = [changeSet.base.bytes: .accepted]
    func verdict(on part: ChangeSet) -> CheckVerdict {
      let known = verdicts[part.result.bytes] ?? check.verdict(on: part.result.bytes, after: part.base.bytes)
      verdicts[part.result.bytes] = known
      return known
    }
    func checkRefusals(to part: ChangeSet) -> [CheckRefusal] {
      switch verdict(on: part) {
      case .refused(let diagnostics):
        diagnostics.map { CheckRefusal(to: part, for: $0, by: check.program) }
      // A program that stops at an older error has not taken back what it said of a later line.
      case .unchecked(let skipped) where skipped.isFailure:
        standing.filter { $0.applies(to: part.result.values) }
      case .accepted, .unchecked:
        []
      }
    }
    let changes = changeSet.changes
    let unseen = changes.filter { $0.touches(overruled) }
    let seen = changeSet.keeping(changes.filter { !unseen.contains($0) })
    let (kept, rejected) = seen.largestPart { checkRefusals(to: $0).isEmpty }
    proposed = changeSet.result.bytes
    accepted = rejected.isEmpty ? changeSet : changeSet.keeping(kept + unseen)
    self.verdict = unseen.isEmpty ? verdict(on: seen.keeping(kept)) : .unchecked(.overruled)
    self.checkRefusals = rejected.flatMap { change in
      let raised = checkRefusals(to: seen.keeping(kept + [change]))
      return raised.map { $0.laid(atOneOf: change.keys, in: changeSet.result.values) }
    }
  }

  func hidingSecrets(by masker: SecretMasker) -> CheckedChanges {
    var hidden = self
    if case .unchecked(let reason) = verdict {
      hidden.verdict = .unchecked(reason.hidingSecrets(of: proposed, by: masker))
    }
    let texts = masker.masking(diagnostics: checkRefusals.map(\.words), about: proposed)
    for (index, words) in texts.enumerated() { hidden.checkRefusals[index].words = words }
    return hidden
  }
}

extension CheckRefusal {
  /// It is laid at the changed key that the diagnostic points to, or else at the first.
  fileprivate init(to changeSet: ChangeSet, for diagnostic: CheckDiagnostic, by program: String) {
    let values = changeSet.result.values
    let changed = ConfigValue.changedKeys(from: changeSet.base.values, to: values)
    let named = changed.first { diagnostic.mentions($0.keys.last) || diagnostic.mentions(values[$0]?.string) }
    let key = named ?? changed.first ?? .root
    self.init(program: program, words: diagnostic.words, key: key, value: values[key])
  }

  fileprivate func laid(atOneOf keys: [ConfigPath], in values: ConfigValue) -> CheckRefusal {
    let place = keys.contains(where: key.overlaps) ? key : keys.first ?? .root
    return CheckRefusal(program: program, words: words, key: place, value: values[place])
  }
}

extension CheckDiagnostic {
  fileprivate func mentions(_ text: String?) -> Bool {
    guard let text, text.count > 2 else { return false }
    return words.lowercased().firstRange(of: text.lowercased()) != nil
  }
}
