import KnobsGLib
import KnobsText

/// What keys are called on a keyboard.
enum KeyStrings {
  private static let signs: [String: String] = [
    "minus": "-", "plus": "+", "equal": "=", "comma": ",", "period": ".", "slash": "/", "backslash": "\\",
    "semicolon": ";", "apostrophe": "'", "grave": "`", "bracketleft": "[", "bracketright": "]", "numbersign": "#",
    "less": "<", "greater": ">",
  ]

  static func name(of modifier: KeyCombination.Modifier) -> String {
    switch modifier {
    case .super: "Super"
    case .control: tr("Ctrl")
    case .alt: "Alt"
    case .shift: tr("Shift")
    }
  }

  static func modifier(named name: String) -> KeyCombination.Modifier? {
    let others: [String: KeyCombination.Modifier] = ["ctrl": .control, "win": .super, "windows": .super]
    return others[name.lowercased()] ?? KeyCombination.Modifier(rawValue: name.lowercased())
      ?? KeyCombination.Modifier.allCases.first { self.name(of: $0).lowercased() == name.lowercased() }
  }

  /// For the keys that are called otherwise on a keyboard than in XKB.
  static func symbol(named name: String) -> String? {
    let others = ["enter": "Return", "esc": "Escape", "del": "Delete", "pageup": "Page_Up", "pagedown": "Page_Down"]
    let renamed = ["Return", "space", "BackSpace", "Page_Up", "Page_Down", "Left", "Right", "Up", "Down"]
    return others[name.lowercased()] ?? renamed.first { self.name(ofSymbol: $0).lowercased() == name.lowercased() }
  }

  static func name(ofSymbol symbol: String) -> String {
    switch symbol.lowercased() {
    case "return": tr("Enter")
    case "space": tr("Space")
    case "backspace": tr("Backspace")
    case "prior", "page_up": tr("Page Up")
    case "next", "page_down": tr("Page Down")
    case "left": "←"
    case "right": "→"
    case "up": "↑"
    case "down": "↓"
    case let name: signs[name] ?? String(symbol.trimmingPrefix("XF86")).capitalizingFirst
    }
  }
}
