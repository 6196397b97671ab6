import KnobsDocument

/// What may have to be written of the present config, so that its file stops depending on how it is read.
@MainActor
struct FileUpgrade {
  private static let versionNames: Set<String> = [
    "version", "schemaversion", "configversion", "formatversion", "fileversion", "settingsversion",
  ]

  let file: StructLoadResult
  let known: ConfigValue?
  let declaredKeys: DeclaredKeys

  /// The version of a struct. Unlike any other default, it must be in the file, for a later app to go by.
  static func versions(in config: ConfigValue?, declaredKeys: DeclaredKeys) -> ConfigTable {
    let versions = (config?.table ?? ConfigTable()).filter { name, value in
      let isNamed = versionNames.contains(name.lowercased().filter(\.isLetter))
      return isNamed && value.number != nil && declaredKeys.rows[ConfigPath([.key(name)])] == nil
    }
    return ConfigTable(versions.map { ($0, $1) })
  }

  /// What brings the file's version up to the struct's.
  var versionEdits: [ConfigEdit] {
    Self.versions(in: known, declaredKeys: declaredKeys).compactMap { name, version in
      let inFile = file.values[.key(name)].map { Double($0.plainText) ?? .infinity } ?? -.infinity
      return inFile < version.number?.double ?? 0 ? .set(ConfigPath([.key(name)]), version) : nil
    }
  }

  var required: [ConfigEdit] { file.idEdits + versionEdits }

  /// Each value that the file lacks or spells otherwise, and the removal of each key that is only read any more.
  /// What cannot be read is left alone.
  var candidates: [ConfigEdit] {
    let sets = known.map { differences(of: $0, at: .root) } ?? []
    let removals = file.decodingReport.formerKeys.sorted { $0.description < $1.description }.map(ConfigEdit.remove)
    let required = Set(required.map(\.path))
    let all = sets.filter { file.values[$0.path] == nil } + removals + sets.filter { file.values[$0.path] != nil }
    return all.filter { edit in !required.contains(edit.path) && !file.problems.contains { $0.path.overlaps(edit.path) }
    }
  }

  private func differences(of value: ConfigValue, at path: ConfigPath) -> [ConfigEdit] {
    let present = file.values[path]
    guard value != present else { return [] }
    if let table = value.table, !table.isEmpty,
      present?.table != nil || (present == nil && !path.isInItem && file.decoding.defaults?[path] == value)
    {
      return table.flatMap { differences(of: $0.value, at: path.appending(.key($0.key))) }
    }
    guard let items = value.list, let read = file.decodingReport.lists[path]?.items,
      read.count(where: { $0 != nil }) == items.count, file.decodingReport.respelled[path] == nil
    else { return [.set(path, value)] }
    let places = file.decodingReport.places(ofItemsIn: path, count: items.count)
    return zip(items, places).flatMap { differences(of: $0, at: path.appending(.index($1))) }
  }
}
