import Glibc
import KnobsDocument
import KnobsGLib
import KnobsManual
import KnobsStore

/// Finds and reads the documentation that is installed on this machine.
enum ManualLocator {
  /// A page that exists.
  struct Page {
    let path: String
    /// What the `*` of its pattern stands for.
    let variable: String
  }

  private static let sizeLimit: Int = 16 << 20
  private static let reference: PCREPattern = #"^([^/()]+)\((\d)\w*\)$"#

  private static var manFolders: [String] {
    let own = Environment["MANPATH"].split(separator: ":").map { String($0).absolutePath }
    return own + Folders.data.map { $0 + "/man" }
  }

  /// The name and the section of `foot.ini(5)`.
  static func parts(ofPage name: String) -> (name: String, section: String)? {
    reference.first(in: name).map { ($0[1], $0[2]) }
  }

  /// The pages of a name such as `waybar-*(5)`, each from the first folder that has it, or the files at a path.
  static func pages(named name: String) -> [Page] {
    guard let (pattern, section) = parts(ofPage: name) else {
      return files(at: name).map { Page(path: $0, variable: "") }
    }
    let paths = manFolders.flatMap { folder in
      ["", ".gz"].flatMap { Glob.paths(matching: "\(folder)/man\(section)/\(pattern).\(section)\($0)") }
    }
    let start = pattern.prefix { $0 != "*" }.count
    let pages = paths.map { path in
      let ending = path.hasSuffix(".gz") ? ".5.gz" : ".5"
      return Page(path: target(ofPage: path), variable: String(path.fileName.dropFirst(start).dropLast(ending.count)))
    }
    return pages.uniqued(by: \.variable)
  }

  /// A relative pattern is looked for beside the manuals and in the data folders, and the first that has it counts.
  static func files(at pattern: String) -> [String] {
    let folders = pattern.isAbsolutePath ? [""] : manFolders.map(\.folder)
    let found = folders.lazy.map { folder in
      ["", ".gz"].flatMap { Glob.paths(matching: folder + "/" + pattern + $0) }
    }
    // Where several versions are installed, each has a folder of its own.
    let paths = found.first { !$0.isEmpty } ?? []
    return paths.filter { $0.folder == paths.last?.folder }
  }

  /// The page that a page only points to, or else itself.
  static func target(ofPage path: String) -> String {
    var status = stat()
    guard stat(path, &status) == 0, status.st_size < 400,
      let target = text(ofFile: path).flatMap(ManualPageReader.redirection)
    else { return path }
    let folder = target.contains("/") ? path.folder.folder : path.folder
    return ["", ".gz"].map { folder + "/" + target + $0 }.first(where: fileExists) ?? path
  }

  static func text(ofFile path: String) -> String? {
    guard let stored = try? ConfigFile(path).read() else { return nil }
    let bytes = path.hasSuffix(".gz") ? stored.gunzipped(limit: sizeLimit) : stored
    return bytes.map { String(decoding: $0, as: UTF8.self) }
  }
}
