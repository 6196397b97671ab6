import KnobsDocument
import KnobsGLib

/// How a file names a font. A pick takes the place of the first font, and keeps the fallbacks and options after it.
package enum FontNotation: Equatable, Sendable {
  /// `Fira Code`, or `'Fira Code', monospace`.
  case family
  /// `Fira Code Bold 11`, which i3 and sway have after `pango:`.
  case pango
  /// `Fira Code:size=11`, or `Fira Code-11`.
  case fontconfig

  /// What a picker gives.
  package struct Font {
    let family: String
    /// Empty for the regular face: as Pango words it, and as the font itself does.
    let style: String
    let face: String
    let size: String

    package init(family: String, style: String, face: String, points: Double) {
      self.family = family
      self.style = style
      self.face = style.isEmpty ? "" : face
      let tenths = Int((points * 10).rounded())
      size = tenths % 10 == 0 ? "\(tenths / 10)" : "\(tenths / 10).\(tenths % 10)"
    }
  }

  private static let prefix: PCREPattern = #"^(?:pango|xft):"#
  private static let name: PCREPattern = #"^["']?\p{L}[^/$=\n]*$"#
  private static let pangoSize: PCREPattern = #",? \d+(?:\.\d+)?(?:px)?$"#
  private static let pattern: PCREPattern = #"^([^:,/]+?)(?:-(\d+(?:\.\d+)?))?((?::[^:,]+)*)(,.*)?$"#
  private static let sizeOption: PCREPattern = #":(?:pixel)?size=(\d+(?:\.\d+)?)"#
  private static let faceOption: PCREPattern = #"(?i):(?:(?:style|weight|slant)=[^:]*|bold|italic)(?=:|$)"#

  /// Nil for a text that names no font, such as a path. With `isFamily`, a number at its end is part of the name.
  package init?(of text: String, isFamily: Bool) {
    guard text.utf8.count < 400, BooleanWord(text) == nil else { return nil }
    let (prefix, rest) = Self.split(text)
    let pattern = Self.pattern.first(in: rest)
    if prefix == "xft:" || pattern?[2].isEmpty == false || pattern?[3].isEmpty == false {
      guard Self.name.isFound(in: pattern?[1] ?? "") else { return nil }
      self = .fontconfig
    } else if !Self.name.isFound(in: rest) {
      return nil
    } else {
      let hasSize = !isFamily && Self.pangoSize.isFound(in: rest)
      self = hasSize || !prefix.isEmpty ? .pango : .family
    }
  }

  /// The first font of a text, as Pango describes it.
  package func forPicker(_ text: String) -> String {
    let rest = Self.split(text).rest
    switch self {
    case .family:
      // The comma keeps the last word of a name from being read as a style or a size.
      return rest.prefix { $0 != "," }.filter { !"\"'".contains($0) } + ","
    case .pango:
      return rest
    case .fontconfig:
      guard let match = Self.pattern.first(in: rest) else { return rest }
      return match[1] + ", " + (Self.sizeOption.first(in: match[3])?[1] ?? match[2])
    }
  }

  package func text(of font: Font, replacing old: String) -> String {
    let (prefix, rest) = Self.split(old)
    switch self {
    case .family:
      let quote = rest.first { "\"'".contains($0) }.map(String.init) ?? ""
      return quote + font.family + quote + rest.drop { $0 != "," }
    case .pango:
      let families = Self.pangoSize.replacing(in: rest) { _ in "" } ?? ""
      let fallbacks = String(families.drop { $0 != "," })
      // A style after the fallbacks is theirs too, and stays.
      let words = [font.family + fallbacks, fallbacks.isEmpty ? font.style : "", font.size]
      return prefix + words.filter { !$0.isEmpty }.joined(separator: " ")
    case .fontconfig:
      return prefix + Self.pattern(of: font, replacing: rest)
    }
  }

  private static func pattern(of font: Font, replacing old: String) -> String {
    let match = pattern.first(in: old)
    let options = [sizeOption, faceOption].reduce(match?[3] ?? "") { options, option in
      option.replacing(in: options) { _ in "" } ?? options
    }
    let size = match?[2].isEmpty == false ? "-" + font.size : ":size=" + font.size
    let face = font.face.isEmpty ? "" : ":style=" + font.face
    let family = font.family.replacing("-", with: "\\-")
    return family + size + face + options + (match?[4] ?? "")
  }

  private static func split(_ text: String) -> (prefix: String, rest: String) {
    let found = prefix.first(in: text)?[0] ?? ""
    return (found, String(text.dropFirst(found.count)))
  }
}
