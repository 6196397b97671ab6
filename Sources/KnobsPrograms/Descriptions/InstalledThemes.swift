import KnobsGLib

/// The names of the themes on this machine, sorted. Finding them needs no GTK.
package enum InstalledThemes {
  private static let builtIn: [String] = ["Adwaita", "HighContrast", "HighContrastInverse"]

  /// Those of GTK 3.
  package static var widgets: [String] {
    names(in: "themes", besides: builtIn, having: ["3.0", "3.20", "3.22", "3.24"].map { "gtk-\($0)/gtk.css" })
  }

  package static var cursors: [String] { names(in: "icons", having: ["cursors", "hyprcursors"]) }

  /// A theme of cursors has an index too, but lists no folders in it.
  package static var icons: [String] {
    names(in: "icons") { theme in
      guard let index = KeyFile(at: theme + "/index.theme", group: "Icon Theme") else { return false }
      return index["Directories"]?.isEmpty == false && index["Hidden"] != "true"
    }
  }

  private static func names(in kind: String, besides builtIn: [String] = [], having parts: [String]) -> [String] {
    names(in: kind, besides: builtIn) { theme in parts.contains { fileExists(at: theme + "/" + $0) } }
  }

  private static func names(in kind: String, besides builtIn: [String] = [], where isTheme: (String) -> Bool)
    -> [String]
  {
    let folders = Folders.data.map { $0 + "/" + kind } + [Folders.home + "/." + kind]
    let found = folders.flatMap { folder in Folders.names(in: folder).filter { isTheme(folder + "/" + $0) } }
    return Set(builtIn + found).sorted { $0.lowercased() < $1.lowercased() }
  }
}
