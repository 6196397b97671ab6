import KnobsDocument
import KnobsGLib

/// What a row needs of its window.
@MainActor
struct RowEnvironment {
  /// Where the keyboard goes in a row that is revealed.
  enum FocusTarget {
    case control
    case moveButton(isUp: Bool)
    /// Into a new table or list, where it can be filled.
    case inside
  }

  let store: Store
  let details: FileDetails
  let showsKeys: Derived<Bool>
  let removals: RemovalNotice

  /// Whether there is too little room for a control beside its title.
  let isNarrow: Derived<Bool>

  var spellKeys: @MainActor (KeyCombination) -> String? = { _ in nil }
  var respellKeys: @MainActor (String) -> String = { $0 }

  /// Opens the sub-page of a list or a table.
  var open: (any Setting) -> Void = { _ in }
  var reveal: (ConfigPath, FocusTarget) -> Void = { _, _ in }
  /// Goes to a line of another file.
  var visit: (LineNote) -> Void = { _ in }
  var chooseFormat: Action = {}

  var showsFile: Bool { details.contains(.file) }

  /// Does something to a setting, and goes to the key that this leads to. Returns the reason if it is refused.
  func attempt(_ action: SettingAction, on setting: any Setting, noting doubted: Observable<DoubtedAction?>? = nil)
    -> String?
  {
    doubted?.value = nil
    do {
      let key = try removals.watching(action, on: setting) { () throws(Refusal) in try setting.perform(action) }
      if let key { reveal(key, action.focusTarget) }
      return nil
    } catch {
      doubted?.value = DoubtedAction(action, refusedFor: error)
      return error.text(about: setting.key)
    }
  }

  /// Stores what a text stands for although the schema is against it. Returns the reason if the file cannot hold it.
  func overrule(with text: String, on setting: any Setting) -> String? {
    let value = (try? setting.value(of: text, from: .argument)) ?? .string(text)
    return attempt(.overruling(.set(value)), on: setting)
  }
}

extension SettingAction {
  /// After a move the keyboard stays on its button, so that the move can be repeated.
  fileprivate var focusTarget: RowEnvironment.FocusTarget {
    switch self {
    case .addKey, .addSection, .addItem: .inside
    case .move(let distance): .moveButton(isUp: distance < 0)
    case .overruling(let action): action.focusTarget
    default: .control
    }
  }
}

/// The first of two texts that there is.
@MainActor
func either(_ first: Derived<String?>, _ second: Derived<String?>) -> Derived<String?> {
  combine(first, second).map { $0.first ?? $0.second }
}
