import CGLib
import KnobsDocument
import KnobsStore

/// What Knobs remembers about each file that it has opened, in `files.json` in its state folder.
@MainActor
enum RememberedFiles {
  struct Entry: Codable, Equatable {
    /// The path of the schema that the user chose; empty for none at all.
    var schema: String?
    fileprivate var formatName: String?

    /// Seconds since 1970.
    var opened: Int?
    var page: String?
    var width: Int?
    var height: Int?

    var format: ConfigFormat? {
      get { formatName.flatMap(ConfigFormat.init(rawValue:)) }
      set { formatName = newValue?.rawValue }
    }

    private enum CodingKeys: String, CodingKey {
      case schema, opened, page, width, height
      case formatName = "format"
    }
  }

  private static let version: ConfigValue = .integer(1)

  /// How many files are remembered, besides those for which the user chose something.
  private static let limit: Int = 200
  private static let files: ConfigPath = ConfigPath([.key("files")])

  static func entry(for file: ConfigFile) -> Entry {
    open().state.value.values[files.appending(.key(file.realPath))].flatMap(decode) ?? Entry()
  }

  /// The files that were opened, the latest first.
  static func recent() -> [String] {
    entries(in: open()).filter { $0.entry.opened != nil }.map(\.path)
  }

  /// Changes one file's entry. Entries that other processes change meanwhile are kept.
  static func update(_ file: ConfigFile, _ change: (inout Entry) -> Void) {
    let store = open()
    let (all, path) = (entries(in: store), file.realPath)
    let old = all.first { $0.path == path }?.entry
    var new = old ?? Entry()
    change(&new)
    let key = files.appending(.key(path))
    let forgotten = all.filter { $0.entry.schema == nil && $0.entry.format == nil && $0.path != path }
      .dropFirst(limit)
    do throws(StoreError) {
      guard store.state.value.values[.key("version")] ?? version == version else {
        throw StoreError(
          .invalid, file: store.sync.file.name, "a later version of Knobs wrote this, so it is left alone")
      }
      try store.apply(
        [.set(ConfigPath([.key("version")]), version)]
          + ConfigValue.edits(from: old.flatMap { ConfigValue(encoding: $0) }, to: ConfigValue(encoding: new), at: key)
          + forgotten.map { .remove(files.appending(.key($0.path))) })
      try store.flush()
    } catch {
      store.discardChanges()
      if error.kind != .conflict { printError("knobs: \(error)".withoutControls) }
    }
  }

  private static func open() -> Store {
    let store = Store(file: ConfigFile(StateFolder.path + "/files.json"), format: .json)
    store.start(model: nil, isLive: false)
    return store
  }

  private static func entries(in store: Store) -> [(path: String, entry: Entry)] {
    let table = store.state.value.values[files]?.table ?? ConfigTable()
    return table.compactMap { path, value in
      decode(value).map { (path, $0) }
    }
    .sorted { $0.1.opened ?? 0 > $1.1.opened ?? 0 }
  }

  private static func decode(_ value: ConfigValue) -> Entry? {
    try? value.decoded(as: Entry.self, over: .emptyTable).value
  }
}
