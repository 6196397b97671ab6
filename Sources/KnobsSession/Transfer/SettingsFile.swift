import KnobsDocument
import KnobsStore

/// Settings that travel between machines: a table for each program, with a line for each key. docs/transfer.md has the
/// format, which stays readable in all later releases.
package struct SettingsFile {
  package struct Entry: Equatable {
    package let program: String
    package let key: ConfigPath
    package let value: ConfigValue
    /// Where it is given, a text is no other type than text.
    var expansion: Expansion?

    package init(program: String, key: ConfigPath, value: ConfigValue, expansion: Expansion? = nil) {
      (self.program, self.key, self.value, self.expansion) = (program, key, value, expansion)
    }
  }

  package static let entryLimit: Int = 10_000
  private static let marks: [(key: String, expansion: Expansion)] = [("literal", .literal), ("expand", .expanded)]

  /// What messages call it.
  package let name: String
  package var entries: [Entry] = []

  package init(name: String, entries: [Entry]) {
    (self.name, self.entries) = (name, entries)
  }

  package init(bytes: [UInt8], name: String) throws(StoreError) {
    self.name = name
    let document: ConfigDocument
    do { document = try ConfigDocument(bytes: bytes, format: .toml) } catch {
      throw StoreError(.unreadable, file: name, error)
    }
    for (program, table) in document.value.table ?? ConfigTable() {
      let place = ConfigPath([.key(program)])
      guard table.table != nil else { throw error(.keyOutsideProgram(program), at: place, in: document) }
      try add(table, of: program, under: .root, at: place, in: document)
    }
    guard !entries.isEmpty else { throw StoreError(.invalid, file: name, TransferError.isEmpty) }
  }

  package init(reading file: ConfigFile) throws(StoreError) {
    guard let bytes = try file.read() else { throw StoreError(.unreadable, file: file.name, TransferError.noSuchFile) }
    try self.init(bytes: bytes, name: file.name)
  }

  /// `notes` go to its top as comments.
  package func text(notes: [String] = []) -> String {
    var sections = notes.isEmpty ? [] : [notes.map { "# \($0.escapingControls())\n" }.joined()]
    let byProgram = Dictionary(grouping: entries, by: \.program)
    for program in entries.map(\.program).uniqued() {
      let header = program.utf8.allSatisfy(\.isBareKey) ? program : program.quoted()
      sections.append("[\(header)]\n" + (byProgram[program] ?? []).compactMap(Self.line).joined())
    }
    return sections.joined(separator: "\n")
  }

  /// Nil if TOML cannot hold it.
  static func line(of entry: Entry) -> String? {
    let mark = marks.first { $0.expansion == entry.expansion }
    let value = mark.map { ConfigValue.table(ConfigTable([($0.key, entry.value)])) } ?? entry.value
    guard let key = ConfigValue.string(entry.key.description).tomlText, let text = value.tomlText else { return nil }
    return "\(key) = \(text)\n"
  }

  /// People leave out the quotes around a dotted key, which makes tables of it.
  private mutating func add(
    _ value: ConfigValue, of program: String, under key: ConfigPath, at place: ConfigPath, in document: ConfigDocument
  ) throws(StoreError) {
    let mark = key.isRoot || value.table?.count != 1 ? nil : Self.marks.first { value[.key($0.key)] != nil }
    guard let table = value.table, mark == nil else {
      guard entries.count < Self.entryLimit else { throw error(.tooManyKeys, at: place, in: document) }
      let inner = mark.flatMap { value[.key($0.key)] } ?? value
      return entries.append(Entry(program: program, key: key, value: inner, expansion: mark?.expansion))
    }
    for (name, inner) in table {
      let innerPlace = place.appending(.key(name))
      let part: ConfigPath
      do { part = try ConfigPath(parsing: name) } catch {
        throw StoreError(.invalid, file: self.name, at: document.location(of: innerPlace), error.reason)
      }
      try add(inner, of: program, under: key.appending(part), at: innerPlace, in: document)
    }
  }

  private func error(_ cause: TransferError, at place: ConfigPath, in document: ConfigDocument) -> StoreError {
    StoreError(.invalid, file: name, at: document.location(of: place), cause)
  }
}
