import Glibc
import KnobsDocument

/// What tells one file from all others, whichever links lead to it.
struct FileNumber: Equatable {
  private let device: dev_t
  private let inode: ino_t

  init?(of path: UnsafePointer<CChar>) {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    (device, inode) = (status.st_dev, status.st_ino)
  }
}

/// Looks up the `files` of many entries. Most start with one of a few variables, each of which is expanded only once.
struct PathExpander {
  private var starts: [(written: [UInt8], expanded: [CChar]?)] = []
  private var path: [CChar] = []

  mutating func fileNumber(of pattern: CatalogueIndex.Text) -> FileNumber? {
    let start = pattern.prefix { $0 != UInt8(ascii: "/") }
    let rest = pattern[start.endIndex...]
    guard !rest.contains(UInt8(ascii: "$")) else {
      return String(utf8: pattern).expandingVariables.flatMap { FileNumber(of: $0) }
    }
    let known = starts.first { $0.written.elementsEqual(start) }
    let expanded = known.map(\.expanded) ?? String(utf8: start).expandingVariables?.utf8CString.dropLast().map { $0 }
    if known == nil { starts.append((Array(start), expanded)) }
    guard let expanded else { return nil }
    path.removeAll(keepingCapacity: true)
    path += expanded
    path += rest.lazy.map(CChar.init(truncatingIfNeeded:))
    path.append(0)
    return FileNumber(of: path)
  }
}
