import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// The index of the user's profiles, in the XDG cache. It holds for as long as none of their files has changed.
struct UserIndexCache {
  /// A file can change twice within one tick of the clock that stamps it.
  private static let settlingTime: Int = 20_000_000

  private let file: ConfigFile
  private var stamp: [UInt8] = []
  private var isSettled: Bool = true

  /// Nil if the folders have no profile.
  init?(of folders: [String]) {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME, &now)
    file = ConfigFile(private: Folders.cache + "/knobs/programs.index")
    guard folders.map({ note(folder: $0, at: now) }).contains(true) else { return nil }
    // Another Knobs may take other profiles for valid.
    note(path: "/proc/self/exe", in: AT_FDCWD, at: now)
  }

  func index(orElse make: () -> CatalogueIndex) -> CatalogueIndex {
    let header = withUnsafeBytes(of: stamp.count, Array.init) + stamp
    if let stored = try? file.read(), stored.count >= header.count, memcmp(stored, header, header.count) == 0 {
      return CatalogueIndex(bytes: Array(stored[header.count...]))
    }
    let index = make()
    if isSettled { try? file.replace(with: header + index.bytes) }
    return index
  }

  /// Returns whether it has any file.
  private mutating func note(folder: String, at now: timespec) -> Bool {
    guard let listing = opendir(folder) else { return false }
    defer { closedir(listing) }
    // A renamed profile has changed the folder.
    note(path: ".", in: dirfd(listing), at: now)
    var hasFiles = false
    while let entry = readdir(listing), let offset = MemoryLayout<dirent>.offset(of: \.d_name) {
      let name = UnsafeRawPointer(entry).advanced(by: offset).assumingMemoryBound(to: CChar.self)
      guard name.pointee != UInt8(ascii: ".") else { continue }
      note(path: name, in: dirfd(listing), at: now)
      hasFiles = true
    }
    return hasFiles
  }

  private mutating func note(path: UnsafePointer<CChar>, in folder: Int32, at now: timespec) {
    var status = stat()
    fstatat(folder, path, &status, 0)
    let changed = status.st_ctim.tv_sec &* 1_000_000_000 &+ status.st_ctim.tv_nsec
    if (0..<Self.settlingTime).contains(now.tv_sec &* 1_000_000_000 &+ now.tv_nsec &- changed) { isSettled = false }
    withUnsafeBytes(of: (status.st_ino, status.st_size, changed)) { stamp += $0 }
  }
}
