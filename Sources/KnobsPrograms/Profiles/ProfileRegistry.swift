import KnobsDocument
import KnobsGLib
import KnobsStore

/// Every profile: the user's own, and those that ship with Knobs.
package struct ProfileRegistry: Sendable {
  package static let shared: ProfileRegistry = ProfileRegistry(folder: Folders.config + "/knobs/programs")

  /// Without the user's own.
  package static var shipped: ProfileRegistry { ProfileRegistry(folder: nil) }

  /// They come first, and so win.
  private var own: [Profile] = []
  /// What is wrong with those of the user's that cannot be used, by their IDs.
  package private(set) var loadErrors: [(id: String, error: StoreError)] = []

  init(folder: String?) {
    if let folder { addOwn(in: folder) }
  }

  package subscript(id: String) -> Profile? {
    own.first { $0.id == id } ?? ShippedProfiles.profile(id)
  }

  /// In the order of their names.
  package var installed: [Profile] {
    let all = (own.map(\.id) + ShippedProfiles.ids).uniqued().compactMap { self[$0] }
    return all.filter(\.isInstalled).sorted { $0.name.lowercased() < $1.name.lowercased() }
  }

  /// The profile that names this very file.
  package func owner(of realPath: String) -> Profile? { first { $0.owns(realPath) } }

  /// The profile that knows a file by one of these spellings of its path.
  package func profile(recognising spellings: [NormalizedPath]) -> Profile? {
    first { spellings.contains(where: $0.recognises) }
  }

  private func first(where isWanted: (FileClaim) -> Bool) -> Profile? {
    if let profile = own.first(where: { isWanted($0.claim) }) { return profile }
    let shipped = ShippedProfiles.claims.first { claim in isWanted(claim) && !own.contains { $0.id == claim.id } }
    return shipped.flatMap { ShippedProfiles.profile($0.id) }
  }

  private mutating func addOwn(in folder: String) {
    for name in Folders.names(in: folder) where name.hasSuffix(".toml") && !name.hasPrefix(".") {
      let file = ConfigFile(folder + "/" + name)
      let id = String(name.dropLast(".toml".count))
      do {
        if let bytes = try file.read() { own.append(try Profile(id: id, bytes: bytes, file: file.name)) }
      } catch {
        loadErrors.append((id, error))
      }
    }
  }
}
