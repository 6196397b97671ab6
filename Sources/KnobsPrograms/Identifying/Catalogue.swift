import KnobsDocument
import KnobsGLib
import KnobsStore

/// All that Knobs knows of programs and of the names of files: the user's profiles, those that apps have
/// installed, and the entries that ship with it.
///
/// Most runs need one entry or none, so each is read only when it is asked for.
package struct Catalogue: Sendable {
  package static let shared: Catalogue = Catalogue(
    folders: ([Folders.config] + Folders.data).map { $0 + "/knobs/programs" })

  /// Without the user's own.
  package static let shipped: Catalogue = Catalogue(folders: [])

  /// A dialect builds on at most so many others.
  private static let baseLimit: Int = 8

  /// The first that has a profile wins. All of them count as the user's own.
  private let folders: [String]

  /// Only an entry of the user's that can be used takes the place of a shipped one.
  package subscript(id: String) -> Profile? {
    (try? own(id)) ?? shippedEntry(id)
  }

  /// The same, but a shipped entry is read only if it has anything to say of which line wins.
  package func entryWithIncludes(_ id: String) -> Profile? {
    let hasIncludes = !CatalogueIndex.shipped.records(of: .includes) { own, _ in own.elementsEqual(id.utf8) }.isEmpty
    return (try? own(id)) ?? (hasIncludes ? shippedEntry(id) : nil)
  }

  /// The programs, in the order of their names.
  package var installed: [Profile] {
    let shipped = CatalogueIndex.shipped.records(of: .program).filter { Profile.isInstalled($0.text.lines) }
    let ids = (ownIDs + shipped.map(\.id)).uniqued()
    return ids.compactMap { self[$0] }.filter(\.isInstalled).sorted { $0.name.lowercased() < $1.name.lowercased() }
  }

  /// The same, as far as a list shows them.
  package var summaries: [ProgramSummary] {
    let own = ownIDs.compactMap { try? self.own($0) }
    let shipped = CatalogueIndex.shipped.records(of: .program).filter { record in
      !own.contains { $0.id == record.id } && Profile.isInstalled(record.text.lines)
    }
    let all =
      own.filter(\.isInstalled).map(ProgramSummary.init(of:)) + shipped.compactMap { ProgramSummary(ofShipped: $0.id) }
    return all.map { (key: $0.name.lowercased(), summary: $0) }.sorted { $0.key < $1.key }.map(\.summary)
  }

  /// The files and folders that change when a profile does, or when a program or a manual is installed.
  package var dependencies: [String] {
    let profiles = folders.flatMap { folder in [folder] + Folders.names(in: folder).map { folder + "/" + $0 } }
    let manuals = ManualLocator.manFolders.flatMap { folder in [1, 5, 7, 8].map { "\(folder)/man\($0)" } }
    return profiles + manuals + Environment["PATH"].split(separator: ":").map(String.init) + Profile.daemonFolders
  }

  /// The names of the environment variables that tell where the programs and their files are.
  package var variables: [String] {
    let files = indexes.flatMap { $0.records(of: .file, .fileAndPattern) { $1.first == UInt8(ascii: "$") } }
    let named = files.map {
      String(utf8: $0.text.utf8.dropFirst().drop { $0 == UInt8(ascii: "{") }.prefix(while: \.isBareKey))
    }
    return (["HOME", "PATH", "MANPATH", "XDG_DATA_DIRS", "XDG_CONFIG_HOME"] + named).uniqued()
  }

  /// What is wrong with those of the user's profiles that cannot be used.
  package var loadErrors: [(id: String, error: StoreError)] {
    ownIDs.compactMap { id in loadError(of: id).map { (id, $0) } }
  }

  package func loadError(of id: String) -> StoreError? {
    do { _ = try own(id) } catch { return error }
    return nil
  }

  /// What `--format` takes.
  package var formatNames: [String] {
    ConfigFormat.builtIn.map(\.name)
      + indexes.flatMap { $0.records(of: .entryWithDialect) }.map(\.id).uniqued().sorted()
  }

  /// For each dialect, the first pattern of its entry, by which users can tell what it is for.
  package var typicalFiles: [String: String] {
    let patterns = indexes.flatMap { index in
      let dialects = Set(index.records(of: .entryWithDialect).map(\.id))
      return index.records(of: .pattern).filter { dialects.contains($0.id) }
    }
    return Dictionary(patterns.map { ($0.id, $0.text) }) { first, _ in first }
  }

  /// The ID of a program stands for its format.
  package func format(named name: String) -> ConfigFormat? {
    if let format = ConfigFormat.builtIn.first(where: { $0.name == name }) { return format.vouchedFor }
    if let own = dialectFormat(name, isShipped: false) { return own }
    guard let entry = CatalogueIndex.shipped.entry(name) else { return nil }
    guard entry.kind == .entry else { return dialectFormat(name, isShipped: true) }
    return entry.text.isEmpty || entry.text == name ? nil : Self.shipped.format(named: entry.text)
  }

  /// The same for the `format` of an entry, which may also say that Knobs has no grammar for the file.
  func format(claimedAs name: String) -> ConfigFormat? {
    if let foreign = ForeignFormatName(rawValue: name) { return .foreign(foreign == .passwords ? .secrets : .name) }
    return ConfigFormat.builtIn.first { $0.name == name } ?? format(named: name)
  }

  func hasFormat(named name: String) -> Bool {
    CatalogueIndex.shipped.entry(name)?.kind == .entryWithDialect || format(claimedAs: name) != nil
  }

  /// That of the user's profiles first.
  var indexes: [CatalogueIndex] {
    let cache = UserIndexCache(of: folders)
    let own = cache?.index { CatalogueIndex(of: ownIDs.compactMap { try? self.own($0) }) }
    return [own, .shipped].compactMap { $0 }
  }

  private var ownIDs: [String] {
    let names = folders.flatMap { Folders.names(in: $0) { $0.hasSuffix(".toml") && !$0.hasPrefix(".") } }
    return names.uniqued().map { String($0.dropLast(".toml".count)) }
  }

  private func ownFile(_ id: String) -> ConfigFile? {
    guard !id.hasPrefix("."), !id.utf8.contains(UInt8(ascii: "/")) else { return nil }
    return folders.lazy.map { "\($0)/\(id).toml" }.first(where: fileExists).map(ConfigFile.init(_:))
  }

  private func own(_ id: String) throws(StoreError) -> Profile? {
    guard let file = ownFile(id), let bytes = try file.read() else { return nil }
    return try Profile(id: id, bytes: bytes, file: file.name, isShipped: false, in: self)
  }

  private func shippedEntry(_ id: String) -> Profile? {
    ShippedEntries.text(of: id).flatMap {
      try? Profile(id: id, bytes: Array($0.utf8), file: id + ".toml", isShipped: true, in: self)
    }
  }

  /// Nil unless the entry has a `[dialect]` of its own.
  private func dialectFormat(_ id: String, isShipped: Bool) -> ConfigFormat? {
    guard let values = values(of: id, isShipped: isShipped), values[.key("dialect")] != nil,
      let table = dialect(in: values, of: id, isShipped: isShipped)
    else { return nil }
    return try? ConfigFormat(name: id, program: values[.key("name")]?.string ?? id, dialect: table)
  }

  private func values(of id: String, isShipped: Bool) -> ConfigValue? {
    let bytes =
      isShipped
      ? ShippedEntries.text(of: id).map { EntryParts(Array($0.utf8)).rest } : (try? ownFile(id)?.read()) ?? nil
    return bytes.flatMap { try? ConfigDocument(bytes: $0, format: .toml).value }
  }

  /// An entry's `[dialect]`, laid over that of its `format`. Nil if neither has one.
  func dialect(in values: ConfigValue, of id: String, isShipped: Bool, depth: Int = 0) -> ConfigValue? {
    let own = values[.key("dialect")]
    guard let base = values[.key("format")]?.string, depth < Self.baseLimit else { return own }
    let places = isShipped || base == id ? [true] : [false, true]
    let inherited = places.firstNonNil { isShipped -> ConfigValue? in
      guard let values = self.values(of: base, isShipped: isShipped) else { return nil }
      return dialect(in: values, of: base, isShipped: isShipped, depth: depth + 1)
    }
    return own?.laid(over: inherited) ?? inherited
  }
}

/// What an entry has for its `format` if Knobs does not edit its files.
package enum ForeignFormatName: String {
  case foreign
  /// The text is hidden, too.
  case passwords
  /// The folder is not searched for settings, either.
  case data
}
