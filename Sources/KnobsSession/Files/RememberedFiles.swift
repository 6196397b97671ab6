import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// What Knobs remembers about each file that it has opened, in `files.json` in its state folder.
@MainActor
package enum RememberedFiles {
  package struct Entry: Codable, Equatable {
    /// The path of the schema that the user chose; empty for none at all.
    package var schema: String?
    fileprivate var formatName: String?

    /// Seconds since 1970.
    package var opened: Int?
    package var page: String?
    package var width: Int?
    package var height: Int?

    package var format: ConfigFormat? {
      get { formatName.flatMap(Catalogue.shared.format(named:)) }
      set { formatName = newValue?.name }
    }

    fileprivate var holdsChoice: Bool { schema != nil || format != nil }

    private enum CodingKeys: String, CodingKey {
      case schema, opened, page, width, height
      case formatName = "format"
    }
  }

  private static let version: ConfigValue = .integer(1)
  private static let versionKey: ConfigPath = ConfigPath([.key("version")])
  private static let filesKey: ConfigPath = ConfigPath([.key("files")])

  /// How many files are remembered, besides those for which the user chose something.
  private static let limit: Int = 200

  static var path: String { StateFolder.path + "/files.json" }

  private static let store: Store = Store(
    FileBackend(ConfigFile(private: path)), format: .json, isLive: false)

  package static func entry(for file: ConfigFile) -> Entry {
    latestValues()[key(of: file.realPath)].flatMap(decode) ?? Entry()
  }

  /// The files that were opened, the latest first.
  package static func recent() -> [String] {
    entries(in: latestValues()).filter { $0.entry.opened != nil }.map(\.path)
  }

  /// By real path, a text that changes with the format and the schema that the user has chosen.
  static func choices() -> [String: String] {
    let chosen = entries(in: latestValues()).filter(\.entry.holdsChoice)
    return Dictionary(chosen.map { ($0.path, [$0.entry.formatName, $0.entry.schema].description) }) { first, _ in first
    }
  }

  /// Changes one file's entry, and starts saving that. Entries that other processes change meanwhile are kept.
  package static func update(_ file: ConfigFile, _ change: (inout Entry) -> Void) {
    let values = latestValues()
    guard values[versionKey] ?? version == version else {
      return printMessage(store.messages.error(SessionError.fromLaterVersion))
    }
    let path = file.realPath
    let old = values[key(of: path)].flatMap(decode)
    var new = old ?? Entry()
    change(&new)
    let forgettable = entries(in: values).filter { !$0.entry.holdsChoice && $0.path != path }
    var edits: [ConfigEdit] = [.set(versionKey, version)]
    edits += ConfigValue.edits(from: ConfigValue(encoding: old), to: ConfigValue(encoding: new), at: key(of: path))
    edits += forgettable.dropFirst(limit).map { .remove(key(of: $0.path)) }
    do {
      try store.apply(edits)
    } catch {
      return printMessage(store.messages.error(for: .format(error)))
    }
    store.save {
      guard let saveError = store.state.value.saveError(in: store.backend) else { return }
      store.discardChanges()
      if saveError.kind != .conflict { printMessage(saveError) }
    }
  }

  private static func printMessage(_ error: StoreError) {
    printError("knobs: \(error)".escapingControls())
  }

  private static func latestValues() -> ConfigValue {
    store.readNow()
    return store.state.value.values
  }

  private static func key(of path: String) -> ConfigPath {
    filesKey.appending(.key(path))
  }

  private static func entries(in values: ConfigValue) -> [(path: String, entry: Entry)] {
    let table = values[filesKey]?.table ?? ConfigTable()
    let entries = table.compactMap { path, value in decode(value).map { (path: path, entry: $0) } }
    return entries.sorted { $0.entry.opened ?? 0 > $1.entry.opened ?? 0 }
  }

  private static func decode(_ value: ConfigValue) -> Entry? {
    try? ConfigDecoder(over: .emptyTable).decode(value).value
  }
}
