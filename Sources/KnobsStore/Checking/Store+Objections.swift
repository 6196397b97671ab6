import KnobsDocument

/// The two answers to a program that objects.
extension Store {
  /// Nil for a file that nothing checks.
  package var saveCheck: (any SaveCheck)? {
    get { sync.saveGuard.check }
    set { sync.saveGuard.check = newValue }
  }

  /// Lets the next save go ahead with the file as the user has it.
  package func overruleObjections() {
    endGestures()
    sync.saveGuard.note(.unchecked(.overruled), on: sync.copy.draft.bytes)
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
    let key = objection.key
    do {
      try apply(ConfigValue.edits(from: sync.copy.values[key], to: sync.copy.lastSeen.values[key], at: key))
    } catch {
      report(.format(error))
    }
  }

  /// A complaint about the file as it is.
  package func objection(of complaint: Complaint) -> Objection {
    hidingSecrets(in: Objection(program: saveCheck?.program ?? "", words: complaint.words, key: .root, value: nil))
  }

  var objections: [Objection] {
    guard sync.copy.hasUnsavedChanges else { return [] }
    return sync.saveGuard.objections(to: sync.copy.values).map(hidingSecrets)
  }

  /// A program may repeat the line that it cannot read.
  private func hidingSecrets(in objection: Objection) -> Objection {
    var hidden = objection
    hidden.words = masker.masking(complaint: objection.words, about: preview())
    return hidden
  }
}
