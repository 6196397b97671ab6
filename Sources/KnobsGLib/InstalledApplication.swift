/// An application that has a desktop entry.
package struct InstalledApplication {
  /// The name of its file, such as `firefox.desktop`.
  package let id: String
  package let name: String
  package let mimeTypes: [String]
  /// Whether menus show it.
  package let isListed: Bool

  /// Sorted by ID. The entry of an earlier data folder hides that of a later one.
  package static var all: [InstalledApplication] {
    let ids = Folders.data.flatMap { Folders.names(in: $0 + "/applications") { $0.hasSuffix(".desktop") } }
    return Set(ids).sorted().compactMap(InstalledApplication.init)
  }

  /// Nil if there is none, or the user has removed it.
  package init?(id: String) {
    let entries = Folders.data.lazy.compactMap { KeyFile(at: "\($0)/applications/\(id)", group: "Desktop Entry") }
    guard let entry = entries.first(where: { _ in true }), entry["Hidden"] != "true", let name = entry["Name"] else {
      return nil
    }
    (self.id, self.name, isListed) = (id, name, entry["NoDisplay"] != "true")
    mimeTypes = entry["MimeType"]?.split(separator: ";").map(String.init) ?? []
  }
}
