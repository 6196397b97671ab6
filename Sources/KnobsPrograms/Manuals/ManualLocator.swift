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
  /// By the ending of a file, the program that unpacks it. Linking their libraries would slow down every command.
  private static let unpackers: [String: String] = [".xz": "xz", ".zst": "zstd", ".bz2": "bzip2"]
  static let endings: [String] = ["", ".gz"] + unpackers.keys.sorted()
  private static let reference: PCREPattern = #"^([^/()]+)\((\d)\w*\)$"#

  static var manFolders: [String] {
    let own = Environment["MANPATH"].split(separator: ":").map { String($0).absolutePath }
    return own + Folders.data.map { $0 + "/man" }
  }

  /// The name and the section of `foot.ini(5)`.
  static func parts(ofPage name: String) -> (name: String, section: String)? {
    reference.first(in: name).map { ($0[1], $0[2]) }
  }

  /// The pages of a name such as `waybar-*(5)`, each from the first folder that has it, or the files at a path.
  static func pages(named name: String, for file: String) -> [Page] {
    guard let (pattern, section) = parts(ofPage: name) else {
      return files(at: name, for: file).map { Page(path: $0, variable: "") }
    }
    let paths = manFolders.flatMap { folder in
      endings.flatMap { Glob.paths(matching: "\(folder)/man\(section)/\(pattern).\(section)\($0)") }
    }
    let start = pattern.prefix { $0 != "*" }.count
    let pages = paths.map { path in
      let variable = unpackedName(of: path).dropFirst(start).dropLast(".\(section)".count)
      return Page(path: target(ofPage: path), variable: String(variable))
    }
    return pages.uniqued(by: \.variable)
  }

  static func unpackedName(of path: String) -> String {
    String(path.fileName.dropLast(endings.last(where: path.hasSuffix)?.count ?? 0))
  }

  /// A relative pattern is looked for beside the manuals and in the data folders, and the first that has it counts.
  ///
  /// Of several versions, each in its own folder, it takes that which the path of `file` has, or else the latest.
  static func files(at pattern: String, for file: String) -> [String] {
    let folders = pattern.isAbsolutePath ? [""] : manFolders.map(\.folder)
    let found = folders.lazy.map { folder in
      endings.flatMap { Glob.paths(matching: folder + "/" + pattern + $0) }
    }
    let paths = found.first { !$0.isEmpty } ?? []
    let wanted = paths.first { $0.hasVersion(of: file) } ?? paths.latestFirst.first
    return paths.filter { $0.folder == wanted?.folder }
  }

  /// The page that a page only points to, or else itself.
  static func target(ofPage path: String) -> String {
    var status = stat()
    guard stat(path, &status) == 0, status.st_size < 400,
      let target = text(ofFile: path).flatMap(ManualPageReader.redirection)
    else { return path }
    let folder = target.contains("/") ? path.folder.folder : path.folder
    return endings.map { folder + "/" + target + $0 }.first(where: fileExists) ?? path
  }

  static func text(ofFile path: String) -> String? {
    bytes(ofFile: path).map { String(decoding: $0, as: UTF8.self) }
  }

  private static func bytes(ofFile path: String) -> [UInt8]? {
    guard let unpacker = unpackers.first(where: { path.hasSuffix($0.key) })?.value else {
      let stored = try? ConfigFile(path).read()
      return path.hasSuffix(".gz") ? stored?.gunzipped(limit: sizeLimit) : stored
    }
    let process = try? Subprocess([unpacker, "-dcf", "--", path])
    guard case .exited(0, let output)? = process?.wait(atMost: .seconds(5), outputLimit: sizeLimit) else { return nil }
    return output
  }
}
