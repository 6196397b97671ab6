import KnobsDescription
import KnobsDocument
import KnobsGLib

/// A program's manual, as an advisory source. Where a schema speaks, it is silent.
@MainActor
package struct ManualDescriptionSource: DescriptionSource {
  /// A table that the user names, such as a host, gets rows for the keys that it may have unless they are more.
  private static let borrowedLimit: Int = 300
  /// More sections than this are found by the alphabet rather than in the manual's order.
  private static let orderedLimit: Int = 20
  private static let table: Variant = Variant(.table, authority: .advisory)

  let manual: Manual
  private(set) var conventions: KeyConventions
  /// The section in which the file has the keys that the manual gives no section.
  private let home: String?

  /// Nil for a manual that was only guessed, if it knows none of the file's keys.
  package init?(_ read: Manual, conventions: KeyConventions, for document: ConfigDocument) {
    self.conventions = conventions
    guard conventions.isGuessed else {
      (manual, home) = (read, conventions.top)
      return
    }
    guard !read.isOfCommand else {
      guard let matched = CommandOptions(read).manual(for: document) else { return nil }
      (manual, home, self.conventions.unlisted) = (matched, nil, ["*"])
      return
    }
    let manual = read
    self.manual = manual
    let folded = document.format.folded
    let names = Set(manual.entries.map { folded($0.key) })
    let (own, commented) = (document.value.leafKeys, document.commentedDefaults.map(\.path))
    let known =
      document.value.leafPaths(endingIn: own.filter { names.contains(folded($0)) })
      + commented.filter { names.contains(folded($0.lastKey ?? "")) }
    let fitsFile = !known.isEmpty || (own.isEmpty && commented.isEmpty)
    guard fitsFile, manual.entries.count > 2 else { return nil }
    let loose = known.first { manual.entry(for: $0.lastKey ?? "", in: []) != nil }
    home = loose?.parent.keys.first
  }

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    guard !known.isEnforced, let key = place.path.lastKey else { return description }
    let table = place.path.parent.keys
    let named = entry(for: key, in: table)
    if isTable(place, named: named, in: file) {
      description.variants = [Self.table]
      description.likeliest = Self.table
      description.documentation = manual.family(of: "*", in: place.path.keys)?.help
      let isNamedByUser = !table.isEmpty && !manual.lists(table: key, in: table)
      if isNamedByUser { description.keyStatus = .entry }
      return description
    }
    let found = named ?? manual.family(of: key, in: table)
    guard let entry = found else { return description }
    description.documentation = entry.help.isEmpty ? nil : entry.help(isNegated: isNegated(key))
    description.suggestions = entry.choices
    description.expectedKind = entry.valueKind
    if entry.kind == .path { description.controlHint = .file }
    if named == nil { description.keyStatus = .entry }
    if named != nil, !isNegated(key), let text = entry.fallback {
      let value = Self.value(of: text, as: entry.kind, in: file)
      description.fallback = .init(value, authority: entry.marks.contains(.hasReportedDefault) ? .reported : .advisory)
    }
    return description
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    guard !table.variant.isEnforced else { return description }
    let keys = table.path.keys
    let all = entries(in: keys)
    let (own, borrowed) = (all.own.filter(\.isListed), all.borrowed.filter(\.isListed))
    let inner = manual.innerTables(of: keys).filter { !$0.isPattern }
    let isBlockList = file.document.holdsNamedBlocks(at: table.path)
    let hasMoved = keys.isEmpty && home.flatMap { table.value?.table?[$0] } != nil
    let spell = spelling(in: table, of: file)
    if !isBlockList, !hasMoved {
      let shown = borrowed.count <= Self.borrowedLimit ? own + borrowed : own
      for entry in shown {
        let key = spell(entry.key)
        description.documented.append(key)
        description.topics[key] = entry.topic ?? ""
      }
    }
    let sections = inner.count > Self.orderedLimit ? inner.sorted() : inner
    description.documented += sections.map(spell)
    let holdsNoKeys = keys.isEmpty && file.traits.needsSections
    description.completions = holdsNoKeys ? dottedKeys : (own + borrowed).map(\.key)
    return description
  }

  /// A number or a switch for which the program has a default of its own, such as the port for passwords.
  package func isPublic(_ path: ConfigPath) -> Bool {
    guard let entry = path.lastKey.flatMap({ entry(for: $0, in: path.parent.keys) }) else { return false }
    return entry.marks.contains(.hasReportedDefault) && [.toggle, .integer, .decimal].contains(entry.kind)
  }

  func entry(for key: String, in table: [String]) -> ManualEntry? {
    let isLoose = table.count == 1 && (conventions.isGuessed || table.first == home)
    if let entry = manual.entry(for: key, in: table) { return entry }
    if isLoose, let entry = manual.entry(for: key, in: []) { return entry }
    if conventions.isGuessed, table.isEmpty {
      return manual.entries.first { $0.key == key }
    }
    if let opposite = manual.format.opposite(of: key) { return manual.entry(for: opposite, in: table) }
    guard let negation = conventions.negation, isNegated(key) else { return nil }
    return manual.entry(for: String(key.dropFirst(negation.count)), in: table)
  }

  func entries(in table: [String]) -> (own: [ManualEntry], borrowed: [ManualEntry]) {
    var found = manual.entries(in: table)
    if let home, table == [home] { found.own += manual.entries(in: []).own }
    return found
  }

  /// Each key whose whole path the manual has.
  var dottedKeys: [String] {
    let paths = manual.entries.flatMap { entry in entry.tables.map { $0 + [entry.key] } }
    return paths.map { $0.joined(separator: ".") }.filter { !$0.isPattern }
  }

  private func isNegated(_ key: String) -> Bool {
    conventions.negation.map(key.hasPrefix) == true || manual.format.opposite(of: key) != nil
  }

  private func isTable(_ place: KeyContext, named: ManualEntry?, in file: DescribedFile) -> Bool {
    guard let key = place.path.lastKey else { return false }
    let mayBeTable = place.value.map { $0.table != nil } ?? (named == nil)
    guard mayBeTable else { return false }
    let outer = place.path.parent.keys
    if manual.lists(table: key, in: outer) { return true }
    if place.value == nil {
      // A new name at the top is more likely a key, where that can stand there.
      let mayBeKey = outer.isEmpty && !file.traits.needsSections
      let isCommented = file.commentIndex.commentedDefault(at: place.path) != nil
      if mayBeKey || isCommented { return false }
    }
    return key.matches(anyOf: manual.innerTables(of: outer))
  }

  /// Names a key as the file does, which may differ in case or be an alias.
  private func spelling(in table: KeyContext.Container, of file: DescribedFile) -> (String) -> String {
    let folded = file.document.format.folded
    let present = table.value?.table?.keys ?? []
    let keys = present + file.commentIndex.keys(in: table.path, with: present)
    let spellings = Dictionary(keys.map { (folded($0), $0) }) { first, _ in first }
    return { spellings[folded($0)] ?? $0 }
  }

  private static func value(of text: String, as kind: ManualEntry.Kind?, in file: DescribedFile) -> ConfigValue {
    guard !file.traits.isTextual else { return .string(text) }
    guard let value = try? ConfigValue(json: text) else { return .string(text) }
    // `{}` is also a format for a text.
    return value.isScalar || kind != nil ? value : .string(text)
  }
}
