import KnobsDocument
import KnobsGLib

/// A message for the bar at the top of the window.
package struct Notice: Equatable {
  package let text: String
  package let isWarning: Bool
  package let answers: [WindowCommand]

  package init(_ text: String, isWarning: Bool = false, answers: [WindowCommand] = []) {
    self.text = text
    self.isWarning = isWarning
    self.answers = answers
  }

  package static func == (left: Notice, right: Notice) -> Bool { left.text == right.text }
}

/// What a store has to say about its whole file, with the commands that fix it.
@MainActor
extension Notice {
  /// The most pressing of what the store and the window's owner have to say. A lock bar speaks of permissions itself.
  static func current(of store: Store, or other: Derived<Notice?>, hasLockBar: Bool) -> Derived<Notice?> {
    let knowsOfWatch = Observable(false)
    let dismiss = WindowCommand(WindowStrings.dismiss) { _ in knowsOfWatch <~ true }
    return combine(store.state, combine(other, knowsOfWatch)).map { [weak store] all in
      var state = all.first
      if hasLockBar, state.awaitsUnlocking { state.failure = nil }
      if let store, let notice = pressing(in: state, of: store) { return notice }
      if let problem = state.systemProblems.first {
        return Notice(NoticeText.badSystemFile(problem).text)
      }
      if let failure = state.watchFailure, !all.second.second {
        return Notice(NoticeText.notWatched(failure).text, answers: [dismiss])
      }
      return all.second.first
    }
  }

  private init(_ news: NoticeText, _ answers: WindowCommand...) {
    self.init(news.text, isWarning: true, answers: answers)
  }

  private static func pressing(in state: StoreState, of store: Store) -> Notice? {
    let name = store.backend.name.fileName
    if let number = state.interruptedVersion {
      return Notice(
        .interrupted(file: name, version: number),
        WindowCommand(WindowStrings.dismiss) { $0.store.history.dismissInterruption() },
        WindowCommand(WindowStrings.restore) { HistorySheet.restore(number, in: $0) })
    }
    if let wait = state.wait { return Notice(NoticeText.waiting(wait).text) }
    if let error = state.failure ?? state.refusal { return notice(of: error) }
    if let checkRefusal = state.checkRefusals.first { return notice(of: checkRefusal, in: store) }
    if state.hasVanished {
      return Notice(
        .vanished(file: name),
        WindowCommand(WindowStrings.dismiss) { $0.store.history.dismissVanishing() },
        WindowCommand(WindowStrings.putBack) { $0.store.history.putBack() })
    }
    return state.conflicts.first.map { notice(of: $0, in: store) }
  }

  private static func notice(of error: StoreError) -> Notice {
    switch error.kind {
    case .unreadable:
      return Notice(.unreadable(error), .openInEditor)
    case .unfinished:
      let show = WindowCommand(WindowStrings.show) { window in
        if let problem = window.store.unfinished { window.reveal(key: problem.path) }
      }
      return Notice(NoticeText.unfinished(error).text, answers: [show])
    case .invalid:
      let dismiss = WindowCommand(WindowStrings.dismiss) { $0.store.report(nil) }
      return Notice(.failed(error), dismiss)
    case .readOnly, .writeFailed, .conflict, .notWatched:
      return Notice(.failed(error), .copyChangedFile, WindowCommand(WindowStrings.retry) { $0.store.save() })
    }
  }

  /// The program's words and the answers to them stand at the row, if there is one.
  private static func notice(of checkRefusal: CheckRefusal, in store: Store) -> Notice {
    guard checkRefusal.key.isRoot || store.form.route(to: checkRefusal.key)?.setting == nil else {
      return Notice(
        .objected(program: checkRefusal.program), WindowCommand(WindowStrings.show) { $0.reveal(key: checkRefusal.key) }
      )
    }
    let undo = WindowCommand(WindowStrings.undo) { $0.store.withdraw(checkRefusal) }
    let save = WindowCommand(WindowStrings.saveAnyway) { window in
      window.store.overrule(checkRefusal)
      window.store.save()
    }
    return Notice(checkRefusal.text, isWarning: true, answers: [undo, save])
  }

  private static func notice(of conflict: Conflict, in store: Store) -> Notice {
    let path = conflict.path
    let row = store.form.route(to: path)?.setting
    let name = row?.key == path ? row?.nameInMessages : nil
    let news = NoticeText.conflict(
      name: name ?? path.shown,
      theirs: conflict.theirs.map { store.messages.masker.masking($0, at: path) },
      mine: conflict.mine.map { store.messages.masker.masking($0, at: path) })
    return Notice(
      news,
      WindowCommand(WindowStrings.useTheirs) { $0.store.resolve(conflict, keepingMine: false) },
      WindowCommand(WindowStrings.keepMine) { $0.store.resolve(conflict, keepingMine: true) })
  }
}
