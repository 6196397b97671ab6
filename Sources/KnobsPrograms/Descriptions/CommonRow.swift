import KnobsDescription
import KnobsDocument
import KnobsForm
import KnobsText

/// One row of a profile's Common page. docs/featured.md explains each key.
package struct CommonRow: Decodable, Sendable {
  package enum Kind: String, Codable, CaseIterable, Sendable {
    case text, integer, number, path, folder, color, font, keys, scheme, identities, program, page
    case toggle = "switch"
  }

  /// Its key in each version of the program, the latest first. For a colour scheme, that of its table.
  private let key: [String]
  private let englishHelp: String
  private let type: Kind?
  private let fallback: String?
  private let choices: OrderedTable<String>
  private let suggestions: [String]
  private let min: Double?
  private let max: Double?
  /// A value that shows how colours or fonts are spelled, or what a text may be.
  package let example: String?
  /// The words of the value that the row stands for, counted from 1. The first that the value has is shown.
  package let words: [Int]
  /// The keys of the text, the background and the 16 colours of a terminal; or those that an identity has.
  package let parts: [String]

  /// Whether it is shown only in a file that has its key, such as a variable that other lines use.
  package let needsKey: Bool

  private enum CodingKeys: String, CodingKey {
    case key, type, choices, suggestions, min, max, example, words, parts
    case englishHelp = "help"
    case fallback = "default"
    case needsKey = "needs_key"
  }

  package var kind: Kind { type ?? .text }
  package var help: String { translation(of: englishHelp) }
  package var standsForWholeKey: Bool { words.isEmpty && parts.isEmpty && kind != .program && kind != .page }
  package var names: [String] { key }
  package var keys: [ConfigPath] { key.compactMap { $0.isEmpty ? .root : try? ConfigPath(parsing: $0) } }

  /// What makes its value of some keys' texts, if it does not have just one key's.
  package var projection: (any ValueProjection)? {
    guard kind != .scheme else { return ColorSchemes(spelledLike: example) }
    return words.isEmpty ? nil : WordProjection(of: self, default: fallback)
  }

  /// Those keys, for one of its own.
  package func projectedKeys(at key: ConfigPath) -> [ConfigPath] {
    kind == .scheme ? parts.compactMap { try? key.appending(ConfigPath(parsing: $0)) } : [key]
  }

  /// What it says of its value, in a format that has only text or in one that has types.
  package func description(titled title: String, isTextual: Bool) -> SettingDescription {
    var description = SettingDescription(title: title, help: help)
    let valueKind = valueKind
    func typed(_ text: String) -> ConfigValue { isTextual ? .string(text) : valueKind.typed(.string(text)) }
    let listed = choices.entries.map { Choice(typed($0.key), title: translation(of: $0.value)) }
    description.expectedKind = listed.isEmpty ? valueKind : .choice(listed)
    description.fallback = fallback.map { .init(typed($0), authority: .advisory) }
    description.suggestions = suggestions
    description.controlHint = controlHint
    description.hint = kind == .text ? example.map { tr("such as \($0)") } : nil
    return description
  }

  private var valueKind: ValueKind {
    let (least, most) = (min ?? -.infinity, Swift.max(max ?? .infinity, min ?? -.infinity))
    return switch kind {
    case .toggle: .toggle
    case .integer: .integer((Int128(exactly: least) ?? .min)...(Int128(exactly: most) ?? .max))
    case .number: .decimal(least...most)
    default: .text
    }
  }

  private var controlHint: SettingDescription.ControlHint? {
    let sample = example ?? fallback ?? ""
    return switch kind {
    case .path: .file
    case .folder: .folder
    case .color: ColorNotation(of: sample).map { .spelledColor($0) }
    case .font: .spelledFont(FontNotation(of: sample, isFamily: false) ?? .family)
    case .text: .plain
    case .keys: .keys
    default: nil
    }
  }
}
