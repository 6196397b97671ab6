import KnobsDocument
import KnobsGLib

/// What the Desktop page chooses once for all programs.
package enum DesktopAspect: String, CaseIterable, Sendable {
  case style, theme, icons, cursor, font
  case cursorSize = "cursor_size"
  case textSize = "text_size"
  case browser, mail, files, editor, pictures, music, videos, documents

  package var isNumber: Bool { self == .cursorSize || self == .textSize }
  package var isApplication: Bool { Self.allCases.drop { $0 != .browser }.contains(self) }
}

/// A profile's `[desktop]`: the keys by which its program has the aspects of the desktop. docs/featured.md explains each.
package struct DesktopKeys: Decodable, Sendable {
  package struct Key: Decodable, Sendable {
    private struct Table: Decodable {
      let key: [String]
      let `default`: String?
      let words: OrderedTable<[String]>
      let times: Double?
      let makesFile: Bool

      private enum CodingKeys: String, CodingKey {
        case key, `default`, words, times
        case makesFile = "makes_file"
      }
    }

    private let names: [String]
    private var table: Table?

    /// One that has only its name may be just that.
    package init(from decoder: any Decoder) throws {
      table = (try? String(from: decoder)) == nil ? try Table(from: decoder) : nil
      names = try table?.key ?? [String(from: decoder)]
    }

    /// All get the value, and the first is read.
    package var paths: [ConfigPath] { names.compactMap { try? ConfigPath(parsing: $0) } }

    /// What the program has while it is not set, if that does not come from elsewhere.
    package var fallback: String? { table?.default }

    /// Whether it is written under X11 although the program has no file yet.
    package var makesFile: Bool { table?.makesFile == true && Environment["WAYLAND_DISPLAY"].isEmpty }

    package func spelling(of choice: String) -> String {
      if let word = table?.words.entries.first(where: { $0.key == choice })?.value.first { return word }
      guard let times = table?.times, let factor = Double(choice) else { return choice }
      return Int(exactly: (factor * times).rounded()).map(String.init) ?? choice
    }

    /// Nil for a value that leaves the choice to others.
    package func choice(of value: ConfigValue, for aspect: DesktopAspect) -> String? {
      let text = (value.list?.first ?? value).plainText
      if let words = table?.words.entries, !words.isEmpty {
        return words.first { $0.value.contains(text.lowercased()) }?.key
      }
      // Of several applications, the first counts.
      let name = aspect.isApplication ? String(text.prefix { $0 != ";" }) : text
      guard aspect.isNumber else { return name.isEmpty ? nil : name }
      guard let number = Double(text).map({ ($0 / (table?.times ?? 1) * 100).rounded() / 100 }), number > 0 else {
        return nil
      }
      return Int(exactly: number).map(String.init) ?? String(number)
    }
  }

  /// Of the programs that have a value, that of the lowest rank is the one that the page shows.
  package let rank: Int
  /// Whether the program is in use only while it has a file.
  package let needsFile: Bool
  private let keys: [String: Key]

  private enum CodingKeys: String, CodingKey {
    case rank, keys
    case needsFile = "needs_file"
  }

  package subscript(aspect: DesktopAspect) -> Key? { keys[aspect.rawValue] }

  package func aspect(at path: ConfigPath) -> (DesktopAspect, Key)? {
    DesktopAspect.allCases.firstNonNil { aspect in self[aspect].flatMap { $0.paths.contains(path) ? (aspect, $0) : nil }
    }
  }
}

extension Profile {
  package var desktop: DesktopKeys? { describes("desktop") ? try? descriptions.desktop : nil }
}
