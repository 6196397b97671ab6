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

  /// Nil if the folder has no profile.
  init?(of folder: String) {
    guard let listing = opendir(folder) else { return nil }
    defer { closedir(listing) }
    var (now, count) = (timespec(), 0)
    clock_gettime(CLOCK_REALTIME, &now)
    file = ConfigFile(private: Folders.cache + "/knobs/programs.index")
    // Another Knobs may take other profiles for valid. A renamed one has changed the folder.
    note(path: "/proc/self/exe", in: AT_FDCWD, at: now)
    note(path: ".", in: dirfd(listing), at: now)
    while let entry = readdir(listing), let offset = MemoryLayout<dirent>.offset(of: \.d_name) {
      let name = UnsafeRawPointer(entry).advanced(by: offset).assumingMemoryBound(to: CChar.self)
      guard name.pointee != UInt8(ascii: ".") else { continue }
      note(path: name, in: dirfd(listing), at: now)
      count += 1
    }
    if count == 0 { return nil }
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

  private mutating func note(path: UnsafePointer<CChar>, in folder: Int32, at now: timespec) {
    var status = stat()
    fstatat(folder, path, &status, 0)
    let changed = status.st_ctim.tv_sec &* 1_000_000_000 &+ status.st_ctim.tv_nsec
    if (0..<Self.settlingTime).contains(now.tv_sec &* 1_000_000_000 &+ now.tv_nsec &- changed) { isSettled = false }
    withUnsafeBytes(of: (status.st_ino, status.st_size, changed)) { stamp += $0 }
  }
}
