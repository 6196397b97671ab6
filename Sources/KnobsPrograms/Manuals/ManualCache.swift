import KnobsDocument
import KnobsGLib
import KnobsManual
import KnobsStore

/// The entries that were last read from some files, in the XDG cache. Losing them costs only time.
struct ManualCache {
  /// It goes up whenever the readers of pages would find something else.
  private static let edition: Int = 4

  private let file: ConfigFile
  private let stamp: ConfigValue

  /// `topic` tells apart several answers from the same files. `recipe` is all else that the entries depend on.
  init(files: [String], topic: [String] = [], recipe: [String]) {
    file = ConfigFile(private: "\(Folders.cache)/knobs/manuals/\((files + topic).description.digest).json")
    stamp = .string("\(Self.edition) \(files.map(fileVersion)) \(recipe)".digest)
  }

  func read() -> [ManualEntry]? {
    guard let bytes = try? file.read(), let stored = try? ConfigDocument(bytes: bytes, format: .json).value,
      stored[.key("stamp")] == stamp, let items = stored[.key("entries")]?.list
    else { return nil }
    let entries = items.compactMap(ManualEntry.init(stored:))
    return entries.count == items.count ? entries : nil
  }

  func write(_ entries: [ManualEntry]) {
    let stored = ConfigTable([("stamp", stamp), ("entries", .list(entries.map(\.stored)))])
    try? file.replace(with: Array(ConfigValue.table(stored).description.utf8))
  }
}

extension ManualEntry {
  var stored: ConfigValue {
    let texts = [key, help, topic, fallback, kind?.rawValue, minimum, maximum].map {
      $0.map(ConfigValue.string) ?? .null
    }
    return .list(texts + ([choices, marks.map(\.rawValue)] + tables).map { .list($0.map(ConfigValue.string)) })
  }

  init?(stored: ConfigValue) {
    guard let fields = stored.list, fields.count > 9, let key = fields[0].string else { return nil }
    let lists = fields[7...].map { $0.list?.compactMap(\.string) ?? [] }
    self.init(tables: Array(lists.dropFirst(2)), key: key, help: fields[1].string ?? "")
    (topic, fallback) = (fields[2].string, fields[3].string)
    kind = fields[4].string.flatMap(Kind.init)
    (minimum, maximum) = (fields[5].string, fields[6].string)
    (choices, marks) = (lists[0], Set(lists[1].compactMap(Mark.init)))
  }
}
