import KnobsPrograms
import KnobsText

/// What the Desktop page says.
enum DesktopStrings {
  static var desktop: String { tr("Desktop") }
  static var appearance: String { tr("Appearance") }
  static var text: String { tr("Text") }
  static var mouse: String { tr("Pointer") }
  static var defaultApps: String { tr("Default Apps") }
  static var useEverywhere: String { tr("Use This Everywhere") }
  static var changeOthers: String { tr("Change the Others") }

  static func has(_ program: String, _ choice: String) -> String { tr("\(program): \(choice).") }
  static func notSet(in programs: [String]) -> String { tr("Not set in \(programs.joined(separator: ", ")).") }

  static func saved(for programs: [String]) -> String {
    tr("Saved in \(programs.joined(separator: ", ")). Some apps follow only at their next start.")
  }

  /// What a choice is called. Any other text stays as it is.
  static func label(of choice: String, for aspect: DesktopAspect?) -> String {
    switch aspect {
    case .style: choice == "dark" ? tr("Dark") : tr("Light")
    case .cursorSize: tr("\(choice) pixels")
    case .textSize: Double(choice).flatMap { Int(exactly: ($0 * 100).rounded()) }.map { tr("\($0)%") } ?? choice
    default: choice
    }
  }

  static func wording(of aspect: DesktopAspect) -> (title: String, help: String?, keywords: [String]) {
    switch aspect {
    case .style: (tr("Style"), tr("Whether apps are light or dark"), ["dark mode", "dark theme", "light mode", "dark"])
    case .theme: (tr("Theme"), tr("The look of windows and buttons in GTK apps"), ["gtk theme"])
    case .icons: (tr("Icons"), nil, ["icon theme", "icon pack"])
    case .cursor: (tr("Cursor"), nil, ["cursor theme", "mouse pointer"])
    case .cursorSize: (tr("Cursor Size"), nil, ["bigger cursor", "mouse pointer size"])
    case .font: (tr("Font"), tr("For menus, buttons and labels"), ["interface font", "system font"])
    case .textSize:
      (tr("Text Size"), tr("Makes all text larger or smaller"), ["larger text", "bigger text", "dpi", "scaling"])
    case .browser: (tr("Web"), nil, ["default browser"])
    case .mail: (tr("Mail"), nil, ["default email"])
    case .files: (tr("Folders"), nil, ["default file manager"])
    case .editor: (tr("Text Files"), nil, ["default text editor"])
    case .pictures: (tr("Pictures"), nil, ["default image viewer", "photos"])
    case .music: (tr("Music"), nil, ["default music player"])
    case .videos: (tr("Videos"), nil, ["default video player"])
    case .documents: (tr("PDF Documents"), nil, ["default pdf viewer"])
    }
  }
}
