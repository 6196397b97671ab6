import KnobsDocument

/// The two answers to a program that objects.
extension Store {
  /// Nil for a file that nothing checks.
  package var saveCheck: (any SaveCheck)? {
    get { sync.saveGuard.check }
    set { sync.saveGuard.check = newValue }
  }

  /// Lets the next save have the change that an objection is about. Other objections stand.
  package func overrule(_ objection: Objection) {
    endGestures()
    sync.saveGuard.overrule(objection)
  }

  /// What the program has objected to may have been put right outside the file: a key made, or the program ended.
  package func askAgainIfObjected() {
    if saving.value == .afterEdit, !state.value.isMidEdit, !state.value.objections.isEmpty { save() }
  }

  /// Takes back the change that an objection is about, and keeps the others.
  package func withdraw(_ objection: Objection) {
    endGestures()
    var trial = sync.copy
    if trial.undo(), !trial.hasUnsavedChanges {
      undo()
      return
    }
    guard !objection.key.isRoot else { return discardChanges() }
    let copy = sync.copy
    let keys = copy.staging.changes.first { $0.touches([objection.key]) }?.keys ?? [objection.key]
    do {
      try apply(copy.draft.edits(toHave: copy.lastSeen.values, at: keys))
    } catch {
      report(.format(error))
    }
  }

  /// What a program has said about a whole text, or about the file as it is.
  package func objections(of complaints: [Complaint], about bytes: [UInt8]? = nil) -> [Objection] {
    masker.masking(complaints: complaints.map(\.words), about: bytes ?? document.bytes).map {
      Objection(program: saveCheck?.program ?? "", words: $0, key: .root, value: nil)
    }
  }

  /// A program may repeat the line that it cannot read, so its secrets are hidden.
  package func hidingSecrets(in words: String) -> String {
    masker.masking(complaints: [words], about: document.bytes)[0]
  }

  package func hidingSecrets(in omission: Omission) -> Omission {
    switch omission {
    case .objectedBefore(let words): .objectedBefore(words: hidingSecrets(in: words))
    case .cannotRun(let reason): .cannotRun(reason: hidingSecrets(in: reason))
    default: omission
    }
  }

  func hidingSecrets(in review: SaveReview) -> SaveReview {
    var hidden = review
    if case .unchecked(let omission) = review.verdict { hidden.verdict = .unchecked(hidingSecrets(in: omission)) }
    let texts = masker.masking(complaints: review.objections.map(\.words), about: review.proposed.result.bytes)
    for (index, words) in texts.enumerated() { hidden.objections[index].words = words }
    return hidden
  }
}
