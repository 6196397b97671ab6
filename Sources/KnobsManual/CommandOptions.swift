import KnobsDocument

/// The long options in the page of a command, as help for the keys of the same names in its file.
///
/// Not every option can stand in a file, so none gets a row that the file does not have.
package struct CommandOptions {
  /// For the options, and for the settings that some such pages list too.
  package static let rules: [ManualPageRule] = {
    var (options, settings) = (ManualPageRule(), ManualPageRule())
    (options.prefix, options.tables) = ("--", [[]])
    (settings.headings, settings.tables) = (["*config*", "*settings*", "*startup*"], [[]])
    return [settings, options]
  }()

  private let entries: [String: ManualEntry]

  init(_ manual: Manual) {
    entries = Dictionary(manual.entries.map { (Self.folded($0.key), $0) }) { first, _ in first }
  }

  /// What an option does where it is not given says little of a file's default.
  package static func marked(_ found: ManualEntry) -> ManualEntry {
    var entry = found
    entry.marks.insert(.isOfCommand)
    entry.marks.remove(.describesOff)
    if entry.kind == .toggle { entry.fallback = nil }
    return entry
  }

  /// Nil unless a third of the file's keys are options. Fewer may be so by chance.
  func manual(for document: ConfigDocument) -> Manual? {
    let own = document.value.leafKeys
    let known = own.filter { entries[Self.folded($0)] != nil }
    guard known.count * 3 >= own.count else { return nil }
    let paths = document.value.leafPaths(endingIn: known) + document.commentedDefaults.map(\.path)
    let matched = paths.compactMap { path -> ManualEntry? in
      guard let key = path.lastKey, var entry = entries[Self.folded(key)] else { return nil }
      (entry.tables, entry.key, entry.topic) = ([path.parent.keys], key, nil)
      entry.marks.insert(.isUnlisted)
      return entry
    }
    return matched.isEmpty ? nil : Manual(matched, format: document.format)
  }

  private static func folded(_ key: String) -> String {
    String(utf8: key.inLowerCase.utf8.filter { !$0.isOne(of: "-_") })
  }
}

extension Manual {
  var isOfCommand: Bool { entries.first?.marks.contains(.isOfCommand) == true }
}
