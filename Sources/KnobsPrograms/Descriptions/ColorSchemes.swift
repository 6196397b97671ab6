import KnobsDescription
import KnobsDocument
import KnobsForm
import KnobsText

/// The well-known palettes of terminals, as one choice for a text colour, a background and 16 others.
///
/// Each is named as its authors have named it. docs/window.md credits them.
package struct ColorSchemes: ValueProjection {
  private static let solarized: String = """
    073642 dc322f 859900 b58900 268bd2 d33682 2aa198 eee8d5 002b36 cb4b16 586e75 657b83 839496 6c71c4 93a1a1 fdf6e3
    """

  private static let all: [(name: String, text: String, background: String, palette: String)] = [
    (
      "Catppuccin Latte", "4c4f69", "eff1f5",
      "5c5f77 d20f39 40a02b df8e1d 1e66f5 ea76cb 179299 acb0be 6c6f85 d20f39 40a02b df8e1d 1e66f5 ea76cb 179299 bcc0cc"
    ),
    (
      "Catppuccin Mocha", "cdd6f4", "1e1e2e",
      "45475a f38ba8 a6e3a1 f9e2af 89b4fa f5c2e7 94e2d5 bac2de 585b70 f38ba8 a6e3a1 f9e2af 89b4fa f5c2e7 94e2d5 a6adc8"
    ),
    (
      "Dracula", "f8f8f2", "282a36",
      "21222c ff5555 50fa7b f1fa8c bd93f9 ff79c6 8be9fd f8f8f2 6272a4 ff6e6e 69ff94 ffffa5 d6acff ff92df a4ffff ffffff"
    ),
    (
      "Gruvbox Dark", "ebdbb2", "282828",
      "282828 cc241d 98971a d79921 458588 b16286 689d6a a89984 928374 fb4934 b8bb26 fabd2f 83a598 d3869b 8ec07c ebdbb2"
    ),
    (
      "Gruvbox Light", "3c3836", "fbf1c7",
      "fbf1c7 cc241d 98971a d79921 458588 b16286 689d6a 7c6f64 928374 9d0006 79740e b57614 076678 8f3f71 427b58 3c3836"
    ),
    (
      "Nord", "d8dee9", "2e3440",
      "3b4252 bf616a a3be8c ebcb8b 81a1c1 b48ead 88c0d0 e5e9f0 4c566a bf616a a3be8c ebcb8b 81a1c1 b48ead 8fbcbb eceff4"
    ),
    ("Solarized Dark", "839496", "002b36", solarized),
    ("Solarized Light", "657b83", "fdf6e3", solarized),
    (
      "Tokyo Night", "c0caf5", "1a1b26",
      "15161e f7768e 9ece6a e0af68 7aa2f7 bb9af7 7dcfff a9b1d6 414868 f7768e 9ece6a e0af68 7aa2f7 bb9af7 7dcfff c0caf5"
    ),
  ]

  package static let keyCount: Int = 18
  package static var choices: [Choice] { all.map { Choice(.string($0.name)) } }

  private let notation: ColorNotation?

  /// `example` is a colour as the file spells it.
  package init(spelledLike example: String?) {
    notation = example.flatMap(ColorNotation.init(of:))
  }

  package func value(of texts: [String?]) -> String? {
    guard isChosen(in: texts) else { return tr("The program’s own") }
    let present = texts.map { $0.flatMap(ColorNotation.forPicker)?.lowercased() }
    return Self.all.first { Self.colors(of: $0.name) == present }?.name ?? tr("Custom")
  }

  package func isChosen(in texts: [String?]) -> Bool { texts.contains { $0 != nil } }

  package func texts(for value: String, replacing old: [String?]) -> [String?] {
    guard let colors = Self.colors(of: value) else { return old }
    return colors.map { notation?.text(ofPicked: $0) ?? $0 }
  }

  package func resetting(_ texts: [String?]) -> [String?] { texts.map { _ in nil } }

  private static func colors(of name: String) -> [String]? {
    guard let scheme = all.first(where: { $0.name == name }) else { return nil }
    return ([scheme.text, scheme.background] + scheme.palette.split(separator: " ").map(String.init)).map { "#" + $0 }
  }
}
