import KnobsDocument
import KnobsManual
import KnobsText

/// What a profile says of its program's settings, and where more is to be learnt. docs/programs.md explains each key.
package struct ProfileDescriptions: Decodable, Sendable {
  let manualPages: [ManualPageSpec]
  let examples: [String]
  let settings: [ProfileSettings]
  let corrections: ManualCorrections
  let optionQueries: [OptionQuery]
  let unlisted: [String]
  private let topics: OrderedTable<[String]>

  /// What people call the program, and for a pattern of dotted keys, what they call those.
  package let about: [String]
  let keywords: OrderedTable<[String]>
  let offers: InstalledChoices.Patterns

  /// What rows and pages call a key, or one word of keys.
  let titles: [String: String]
  let common: OrderedTable<OrderedTable<CommonRow>>
  package let bindings: BindingRules?
  let desktop: DesktopKeys?
  /// Patterns for the dotted keys that an export leaves out.
  package let state: [String]

  private enum CodingKeys: String, CodingKey, CaseIterable {
    case settings, corrections, unlisted, about, keywords, offers, titles, common, bindings, desktop, state
    case manualPages = "manual"
    case examples = "example"
    case optionQueries = "options"
    case topics = "pages"
  }

  /// Those of a profile that are decoded here.
  static let keys: [String] = CodingKeys.allCases.map(\.rawValue)

  /// The titles of the window's pages, each with patterns for its keys.
  package var pages: [(title: String, patterns: [String])] { topics.entries.map { ($0.key, $0.value) } }

  /// The groups of the Common page.
  package var commonGroups: [(title: String, rows: [(title: String, row: CommonRow)])] {
    common.entries.map { (translation(of: $0.key), $0.value.entries.map { (translation(of: $0.key), $0.value) }) }
  }
}

/// What a profile itself says of settings that no page has.
struct ProfileSettings: Decodable, Sendable {
  private struct Setting: Decodable {
    enum Kind: String, Codable, CaseIterable {
      case text, integer, number, path, list
      case toggle = "switch"
    }

    struct Table: Decodable {
      let help: String
      var `default`: String?
      var choices: [String] = []
      var type: Kind?
    }

    let table: Table

    /// One that has only help may be just that.
    init(from decoder: any Decoder) throws {
      table = try (try? String(from: decoder)).map { Table(help: $0) } ?? Table(from: decoder)
    }
  }

  private static let kinds: [Setting.Kind: ManualEntry.Kind] = [
    .text: .text, .integer: .integer, .number: .decimal, .path: .path, .toggle: .toggle, .list: .list,
  ]

  private let tables: [String]
  private let keys: OrderedTable<Setting>
  /// The shipped profile whose settings this program has too.
  private let of: String?

  var entries: [ManualEntry] {
    let shared = of.flatMap { try? Catalogue.shipped[$0]?.descriptions.settings.flatMap(\.entries) }
    return (shared ?? [])
      + keys.entries.map { key, setting in
        let places = tables.isEmpty ? [[]] : tables.map(\.dottedNames)
        var entry = ManualEntry(tables: places, key: key, help: setting.table.help)
        (entry.fallback, entry.choices) = (setting.table.default, setting.table.choices)
        entry.kind = setting.table.type.flatMap { Self.kinds[$0] }
        return entry
      }
  }
}
