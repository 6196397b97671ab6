import KnobsDocument
import KnobsSession
import KnobsStore

/// What `set` and `unset` share.
extension Subject {
  /// Does something to a setting, and saves that or shows what it would change.
  func change(_ key: ConfigPath, _ arguments: Arguments, by wanted: SettingAction) throws {
    let action = arguments.has(.noCheck) && !isOwn ? .overruling(wanted) : wanted
    let former = if case .reset = wanted { store.document.caution(at: key) } else { Caution?.none }
    try perform(action, at: key)
    if let caution = store.model?.setting(at: key)?.caution ?? store.document.caution(at: key) {
      warn(caution, at: store.document.location(of: key))
    } else if case .changedAgain? = former {
      warn(CommandFault.stillSetElsewhere(key), at: nil)
    } else if case .repeatedSection? = former {
      warn(Caution.repeatedSection, at: nil)
    }
    try save(action, at: key)
    if store.isDryRun { try outputDiff(from: store.savedBytes, to: store.preview().bytes) }
    warnOfOtherFiles(about: key)
  }

  /// Of two commands that set one key, the later wins. An index into a list that has changed is not replayed.
  private func save(_ action: SettingAction, at key: ConfigPath) throws(StoreError) {
    let mayReplay = key.steps.allSatisfy { $0.index == nil }
    while true {
      do {
        try store.flush(for: .command)
        return warnIfUnchecked()
      } catch {
        let objection = store.state.value.objections.first
        guard objection != nil || (error.kind == .conflict && mayReplay) else { throw error }
        store.discardChanges()
        if let objection { throw self.error(.objection(objection)) }
        try perform(action, at: key)
      }
    }
  }

  private func perform(_ action: SettingAction, at key: ConfigPath) throws(StoreError) {
    let setting = try setting(at: key)
    do {
      try setting.perform(action)
    } catch {
      throw store.error(for: error)
    }
  }

  private func warnIfUnchecked() {
    guard case .unchecked(let reason)? = store.state.value.verdict, reason.isWorthTelling else { return }
    warn(CommandFault.editNotChecked(reason), at: nil)
  }

  private func warnOfOtherFiles(about key: ConfigPath) {
    guard let includes = session?.includes, includes.isNeeded else { return }
    let precedence = includes.current(about: key)
    if let rival = precedence.rival(of: key) {
      warn(CommandFault.rival(key, rival), at: rival.overrides ? store.document.location(of: key) : nil)
    }
    for gap in precedence.gaps { warn(gap, at: nil) }
  }

  private func warn(_ message: some Message, at place: SourceLocation?) {
    complain(warning(message, at: place).description)
  }

  func warning(_ message: some Message, at place: SourceLocation?) -> StoreError {
    StoreError(.invalid, file: store.file.name, at: place, Warning(message))
  }
}

extension Omission {
  /// That there is no check is no news at each command.
  fileprivate var isWorthTelling: Bool {
    switch self {
    case .noCheck, .notInstalled, .overruled: false
    default: true
    }
  }
}
