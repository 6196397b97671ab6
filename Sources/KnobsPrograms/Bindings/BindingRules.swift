import KnobsDocument
import KnobsGLib
import KnobsText

/// A profile's `[bindings]`: where its file binds keys, or names aliases. docs/featured.md explains each key.
package struct BindingRules: Decodable, Sendable {
  struct Mode: Decodable, Sendable {
    let key: String
    let end: String
  }

  /// Patterns for the tables in which a key's value is its action.
  let tables: [String]
  /// Patterns for the lists whose items have both. New ones go into the first.
  let lists: [String]
  let line: PCREPattern?
  let separator: String
  /// The key whose line starts a mode for the items below it.
  let mode: Mode?
  /// The key whose lines take away the items above them.
  let unbind: String?
  /// The table in which an action's value is its keys, and the word for none.
  package let byAction: String?
  let none: String

  /// The titles of the tables that a new binding can go into.
  private let groups: OrderedTable<String>
  /// Patterns for the tables in which a key needs no modifier.
  private let bare: [String]
  private let titles: OrderedTable<String>
  /// Patterns for the words that an action can start with, where the program's check does not tell.
  private let verbs: [String]
  /// By table and key, the actions that the program has by itself.
  let builtIn: OrderedTable<OrderedTable<String>>

  /// Matches a file that takes all of those away.
  let clearedBy: PCREPattern?
  /// Nil for aliases, whose names are typed.
  package let keys: KeyNotation?

  private enum CodingKeys: String, CodingKey {
    case tables, lists, line, separator, mode, unbind, none, groups, bare, keys, verbs
    case byAction = "by_action"
    case titles = "actions"
    case builtIn = "built_in"
    case clearedBy = "cleared_by"
  }

  /// The commonest actions. One that ends in a blank is to be completed.
  package var actions: [(command: String, title: String)] {
    titles.entries.uniqued(by: \.value).map { ($0.key, translation(of: $0.value)) }
  }

  /// Where a new binding can go in any file, the usual place first.
  var places: [ConfigPath] {
    let names = groups.entries.map(\.key) + (lists + tables + [byAction].compactMap { $0 }).prefix(1)
    return names.uniqued().map(Self.path)
  }

  /// Patterns for the keys at the top of the file that hold nothing but bindings.
  package var topKeys: [String] { (tables + lists).map { $0.dottedNames.first ?? "*" }.uniqued() }

  /// What an action is called, if the profile knows it.
  package func title(of action: String) -> String? {
    if let title = titles.entries.first(where: { $0.key == action })?.value { return translation(of: title) }
    let open = titles.entries.last { $0.key.hasSuffix(" ") && action.hasPrefix($0.key) }
    return open.map { translation(of: $0.value) + ": " + action.dropFirst($0.key.count) }
  }

  /// The first word of an action, if the program has no such command.
  package func unknownVerb(of action: String) -> String? {
    guard let verb = action.split(separator: " ").first.map(String.init), !verbs.isEmpty else { return nil }
    return verb.first?.isLetter != true || verb.prefix { !",;".contains($0) }.lowercased().matches(anyOf: verbs)
      ? nil : verb
  }

  package var hasLists: Bool { !lists.isEmpty }

  /// Whether the keys of a table are bindings.
  package func isKeyed(_ table: ConfigPath) -> Bool { table.isAmong(tables) }

  /// Whether a key's lines mean something only among those around them.
  package func dependsOnPlace(_ key: ConfigPath) -> Bool { key.isAmong([mode?.key, unbind].compactMap { $0 }) }

  func title(of place: ConfigPath) -> String? {
    groups.entries.first { Self.path($0.key) == place }.map { translation(of: $0.value) }
  }

  func takesBareKeys(in scope: KeyBinding.Scope) -> Bool {
    keys == nil || scope.mode != nil || scope.place.isAmong(bare)
  }

  static func path(_ dotted: String) -> ConfigPath { ConfigPath(dotted.dottedNames.map { .key($0) }) }
}
