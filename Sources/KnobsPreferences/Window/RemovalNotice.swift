/// Offers to undo the removal of an item, or the reset of a whole list, for as long as that is the latest step.
@MainActor
struct RemovalNotice {
  private let store: Store
  private let latest: Observable<Pair<String, Int>?> = Observable(nil)

  init(of store: Store) {
    self.store = store
  }

  var notice: Derived<Notice?> {
    let answers = [
      WindowCommand(WindowStrings.dismiss) { [latest] _ in latest <~ nil },
      WindowCommand(WindowStrings.undo) { window in _ = window.store.undo().map(window.reveal) },
    ]
    return combine(latest, store.state.lastStep).map { both in
      both.first.flatMap { $0.second == both.second ? Notice($0.first, answers: answers) : nil }
    }
  }

  /// Tells that the latest step has removed something.
  func announce(removalOf title: String) {
    latest <~ Pair(NoticeText.removed(title).text, store.state.value.lastStep)
  }

  /// Carries out an action, and tells of it if it has taken away more than one can see at its row.
  func watching<Result>(_ action: SettingAction, on setting: any Setting, _ perform: () throws(Refusal) -> Result)
    throws(Refusal) -> Result
  {
    guard case .reset = action else { return try perform() }
    store.endGestures()
    let (title, step) = (setting.title.shortened(to: 60), store.state.value.lastStep)
    let isMember = setting.provenance == .item || setting.provenance == .entry
    let news: NoticeText? =
      isMember ? .removed(title) : setting.variant?.kind.isContainer == true ? .wasReset(title) : nil
    let result = try perform()
    if let news, case let done = store.state.value.lastStep, done != step { latest <~ Pair(news.text, done) }
    return result
  }
}
