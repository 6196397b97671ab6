import KnobsGLib
import KnobsPrograms
import KnobsText

/// What the list of key bindings says, or that of aliases.
struct BindingStrings {
  let areAliases: Bool

  var pageTitle: String { areAliases ? tr("Aliases") : tr("Key Bindings") }
  var add: String { areAliases ? tr("New Alias") : tr("New Key Binding") }
  var change: String { areAliases ? tr("Change Alias") : tr("Change Key Binding") }
  var keysTitle: String { areAliases ? tr("Name") : tr("Keys") }
  var addHelp: String {
    areAliases ? tr("A short name for a longer command") : tr("Press the keys, and choose what they do")
  }
  var keywords: [String] { areAliases ? ["alias", "abbreviation"] : ["shortcut", "hotkey", "keybinding", "bind"] }

  static var when: String { tr("When") }
  static var inNoMode: String { tr("Normally") }
  static var action: String { tr("Action") }
  static var command: String { tr("Command") }
  static var value: String { tr("Value") }
  static var otherCommand: String { tr("Another Command") }
  static var replace: String { tr("Replace") }
  static var save: String { tr("Save") }
  static var recordOrType: String { tr("Record them, or type their names") }
  static var needsModifier: String { tr("Hold Ctrl, Alt or Super as well. This key by itself is needed for typing.") }
  static var changedMeanwhile: String { tr("Another program has changed this meanwhile. Open it again.") }

  static func cannotUse(_ program: String) -> String { tr("\(program) cannot use these keys.") }

  static func noKeys(_ text: String, program: String) -> String {
    tr("“\(text)” names no keys that \(program) knows. Press Record to have them spelled for you.")
  }

  static func noCommand(_ verb: String, program: String) -> String {
    tr("“\(verb)” is not a command of \(program). To start a program, choose that as the action.")
  }

  /// `title` is nil for the usual place.
  func heading(of title: String?, isMode: Bool, areBuiltIn: Bool) -> String {
    let own = title.map { isMode ? tr("In the Mode “\($0)”") : $0 }
    guard areBuiltIn else { return own ?? pageTitle }
    return own.map { tr("Built In: \($0)") } ?? tr("Built In")
  }

  func clash(_ keys: String, with action: String, isBuiltIn: Bool) -> String {
    if areAliases { return tr("\(keys) already stands for “\(action)”.") }
    return isBuiltIn ? tr("\(keys) is built in for “\(action)”.") : tr("\(keys) is already used for “\(action)”.")
  }

  /// Nil for one of the open file, or of the program itself.
  func source(of binding: KeyBinding) -> String? {
    let path = if case .shared(let line) = binding.origin { line.path } else { binding.file?.path }
    return path.map { tr("From \(Folders.abbreviatingHome($0))") }
  }
}
