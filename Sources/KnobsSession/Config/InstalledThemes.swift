import Glibc
import KnobsGLib

/// The GTK 3 themes on this machine. Finding them needs no GTK.
enum InstalledThemes {
  private static let builtIn: [String] = ["Adwaita", "HighContrast", "HighContrastInverse"]
  private static let versions: [String] = ["3.0", "3.20", "3.22", "3.24"]

  /// Sorted by name.
  static var installed: [String] {
    let folders = Folders.data.map { $0 + "/themes" } + [Folders.home + "/.themes"]
    let found = folders.flatMap { folder in
      Folders.names(in: folder).filter { hasStyleSheet(folder + "/" + $0) }
    }
    return Set(builtIn + found).sorted { $0.lowercased() < $1.lowercased() }
  }

  private static func hasStyleSheet(_ theme: String) -> Bool {
    versions.contains { access("\(theme)/gtk-\($0)/gtk.css", R_OK) == 0 }
  }
}
