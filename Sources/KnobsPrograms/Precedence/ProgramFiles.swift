import KnobsDocument
import KnobsGLib
import KnobsStore

/// The files that a program reads along with one that is being edited. Each is read once, until it is forgotten.
package final class ProgramFiles {
  let rules: PrecedenceRules
  private let file: ConfigFile
  package let own: FileReading
  private var documents: [String: Result<ConfigDocument?, StoreError>] = [:]

  /// Nil where nothing but a key's own line decides its value. `entry` is the one that has claimed the file.
  package init?(around file: ConfigFile, format: ConfigFormat, entry: Profile?) {
    rules = PrecedenceRules(format: format, entry: entry)
    guard rules.haveEffect, format.foreignReason == nil else { return nil }
    self.file = file
    own = FileReading(path: file.path, realPath: file.realPath)
  }

  package var realPath: String { own.realPath }

  /// The folded name of the switch that a key turns round. Nil if it is no such key.
  package func plainKey(for key: String) -> String? {
    let name = rules.name(of: key)
    return name.isInverted ? name.folded : nil
  }

  /// With a `key`, only that can be asked about. The `edited` documents, by real path, stand in for those on the disk.
  package func resolver(about key: ConfigPath? = nil, edited: [String: ConfigDocument]) -> Resolver {
    let wanted = WantedKeys(for: key.map { $0.keys.last ?? "" }, rules: rules)
    let found = (possibleMains + [file.path]).firstNonNil { main -> Reading? in
      let reading = self.reading(from: main, wanted: wanted, edited: edited)
      let isAboutOwn = reading.replacement != nil || reading.files.contains { $0.realPath == own.realPath }
      return isAboutOwn ? reading : nil
    }
    return Resolver(found ?? Reading(), rules: rules, own: own)
  }

  /// The value that one file by itself gives a key, under any of its names. Nil if the key's own line tells.
  package func value(of key: ConfigPath, within document: ConfigDocument) -> ConfigValue? {
    guard key.lastKey != nil, rules.relatesKeys || document.value[key]?.list != nil else { return nil }
    let lines = SettingLineCollector.lines(
      of: document, onlyValues: true, where: WantedKeys(for: key.lastKey, rules: rules).contains)
    let near = lines.filter { $0.key.parent == key.parent || rules.tables.isGeneral($0.key.parent.keys) }
    let assignments = near.map { line in
      let name = rules.name(of: line.key.lastKey ?? "")
      return Assignment(
        file: own, source: line, name: name, tables: rules.tables(of: line.key.parent, in: own), blockStart: 0)
    }
    let all = Resolver(Reading(assignments: assignments), rules: rules, own: own).resolve(key)
    let same = Resolution(of: key, lines: all.lines.filter { $0.isOwn && !$0.isRival }, conditional: [], rules: rules)
    let isInclude = key.isAmong(rules.includes.allKeys)
    return isInclude || (same.isAdditive && document.value[key] != nil) ? nil : same.value
  }

  /// Has the files read again when they are next needed.
  package func forget() {
    documents = [:]
  }

  /// Whether the program comes to read the file when it starts from `main`, if only under a condition.
  func isRead(from main: String) -> Bool {
    let edited = [realPath: ConfigDocument(emptyIn: rules.format)]
    return reading(from: main, wanted: WantedKeys(for: "", rules: rules), edited: edited).files
      .contains { $0.realPath == realPath }
  }

  /// Nil if there is no such file.
  func document(of file: ConfigFile) throws(StoreError) -> ConfigDocument? {
    let realPath = file.realPath
    let result = documents[realPath] ?? Result { () throws(StoreError) in try parse(file) }
    documents[realPath] = result
    return try result.get()
  }

  private func parse(_ file: ConfigFile) throws(StoreError) -> ConfigDocument? {
    guard let bytes = try file.read() else { return nil }
    do {
      return try ConfigDocument(bytes: bytes, format: rules.format)
    } catch {
      throw StoreError(.unreadable, file: file.name, error)
    }
  }

  private func reading(from main: String, wanted: WantedKeys, edited: [String: ConfigDocument]) -> Reading {
    IncludeWalker.reading(from: main, around: file, rules: rules, wanted: wanted) { [self] (file) throws(StoreError) in
      if let document = edited[file.realPath] { return document }
      return try document(of: file)
    }
  }

  /// The files that may include this one, or have it as a drop-in.
  private var possibleMains: [String] {
    guard let entry = rules.entry, entry.includes != nil else { return [] }
    let folder = file.path.folder
    var mains = rules.includes.mains.map { ($0.expandingVariables ?? $0) }.map {
      ($0.isAbsolutePath ? $0 : folder + "/" + $0).withoutDotNames
    }
    if folder.hasSuffix(".d") { mains.append(String(folder.dropLast(2))) }
    if let usual = entry.file, usual.realPath != realPath {
      mains += [folder, folder.folder].map { $0 + "/" + usual.path.fileName } + [usual.path]
    }
    return mains.uniqued().filter { !Folders.isFolder($0) }
  }
}
