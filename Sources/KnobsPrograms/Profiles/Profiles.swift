import KnobsDocument
import KnobsGLib
import KnobsStore

/// Every profile: the user's own, and those that ship with Knobs.
package struct Profiles: Sendable {
  package static let shared: Profiles = Profiles(folder: Folders.config + "/knobs/programs")

  /// The user's come first, and so win.
  package private(set) var all: [Profile] = []
  /// What is wrong with those that cannot be used, by their IDs.
  package private(set) var faults: [(id: String, error: StoreError)] = []

  init(folder: String) {
    for name in Folders.names(in: folder) where name.hasSuffix(".toml") && !name.hasPrefix(".") {
      let file = ConfigFile(folder + "/" + name)
      add(String(name.dropLast(".toml".count)), file: file.name) { () throws(StoreError) in try file.read() }
    }
    for (id, bytes) in Shipped.all where self[id] == nil {
      add(id, file: id + ".toml") { bytes }
    }
  }

  package subscript(id: String) -> Profile? { all.first { $0.id == id } }

  /// In the order of their names.
  package var installed: [Profile] {
    all.filter(\.isInstalled).sorted { $0.name.lowercased() < $1.name.lowercased() }
  }

  /// The profile that names this very file.
  package func owner(of file: ConfigFile) -> Profile? {
    all.first { $0.owns(file) }
  }

  /// The profile that knows a file by one of these spellings of its path.
  package func profile(recognising spellings: [PlainPath]) -> Profile? {
    all.first { spellings.contains(where: $0.recognises) }
  }

  private mutating func add(_ id: String, file: String, _ read: () throws(StoreError) -> [UInt8]?) {
    do {
      if let bytes = try read() { all.append(try Profile(id: id, bytes: bytes, file: file)) }
    } catch {
      faults.append((id, error))
    }
  }
}
