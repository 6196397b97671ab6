import CGLib
import Glibc

/// Gives a file new bytes and keeps all else that it is: its mode, owner, extended attributes and hard links.
struct FileReplacement {
  private static let temporaryPrefix: String = ".knobs-"
  private static let temporarySuffix: String = ".tmp"

  private let target: String

  /// `target` is a path without links.
  init(of target: String) {
    self.target = target
  }

  /// Renames a new file over the old one, or where that cannot keep it what it is, calls `beforeOverwriting` and
  /// writes in place.
  func write(_ new: [UInt8], replacing old: [UInt8]?, beforeOverwriting: () throws(SystemError) -> Void)
    throws(SystemError)
  {
    guard let old else {
      guard access(target, F_OK) != 0 else { throw SystemError(EEXIST) }
      return try create(new, mode: 0o666)
    }
    var status = stat()
    try checked(stat(target, &status))
    // A rename would succeed on a read-only file, and root may write anything; both would overrule the owner's wish.
    guard status.st_mode & 0o222 != 0 else { throw SystemError(EACCES) }
    try checked(access(target, W_OK))
    if status.st_nlink == 1, try writeByRenaming(new, mode: 0o600, like: status) { return }
    try Self.requireRoom(for: max(new.count, old.count))
    try beforeOverwriting()
    try writeInPlace(new, replacing: old)
  }

  /// Writes a file that has no identity to keep.
  func create(_ bytes: [UInt8], mode: mode_t) throws(SystemError) {
    _ = try writeByRenaming(bytes, mode: mode, like: nil)
  }

  /// Returns false, with nothing changed, where a renamed file could not be what the original is.
  private func writeByRenaming(_ bytes: [UInt8], mode: mode_t, like original: stat?) throws(SystemError) -> Bool {
    try Self.requireRoom(for: bytes.count)
    removeLeftovers()
    let temporary =
      "\(target.folder)/\(Self.temporaryPrefix)\(String(UInt64.random(in: 0 ... .max), radix: 36))\(Self.temporarySuffix)"
    let descriptor: Int32
    do {
      descriptor = try checked(open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode))
    } catch {
      guard original != nil, [EACCES, EPERM, EROFS].contains(error.code) else { throw error }
      return false
    }
    var isRenamed = false
    defer {
      close(descriptor)
      if !isRenamed { unlink(temporary) }
    }
    try writeAll(bytes, to: descriptor)
    if let original, !copyIdentity(of: original, to: descriptor) { return false }
    try checked(fsync(descriptor))
    isRenamed = rename(temporary, target) == 0
    guard isRenamed else {
      // A file that is itself a mount point cannot be renamed over.
      guard original != nil, [EBUSY, EXDEV, EPERM].contains(errno) else { throw SystemError() }
      return false
    }
    // The file is new by now whatever comes of this, and some file systems cannot sync a folder.
    try? syncFolder(target.folder)
    return true
  }

  /// Under the lock, any temporary file in the folder is from a process that was killed.
  private func removeLeftovers() {
    for name in names(inFolder: target.folder)
    where name.hasPrefix(Self.temporaryPrefix) && name.hasSuffix(Self.temporarySuffix) {
      unlink(target.folder + "/" + name)
    }
  }

  /// Writing past the process's size limit would not fail, but end it with SIGXFSZ.
  private static func requireRoom(for count: Int) throws(SystemError) {
    if count > knobs_file_size_limit() { throw SystemError(EFBIG) }
  }

  private func copyIdentity(of original: stat, to descriptor: Int32) -> Bool {
    guard fchown(descriptor, original.st_uid, original.st_gid) == 0 else { return false }
    // An access list that the folder handed down is not the original's. If that has one, it is copied below.
    guard fremovexattr(descriptor, "system.posix_acl_access") == 0 || [ENODATA, ENOTSUP].contains(errno) else {
      return false
    }
    var names = [CChar](repeating: 0, count: 1 << 16)
    var value = [UInt8](repeating: 0, count: 1 << 16)
    let length = listxattr(target, &names, names.count)
    guard length >= 0 || errno == ENOTSUP else { return false }
    for name in names.prefix(max(0, length)).split(separator: 0).map({ Array($0) + [0] }) {
      let size = getxattr(target, name, &value, value.count)
      guard size >= 0, fsetxattr(descriptor, name, value, size, 0) == 0 else { return false }
    }
    return fchmod(descriptor, original.st_mode & 0o7777) == 0
  }

  private func writeInPlace(_ new: [UInt8], replacing old: [UInt8]) throws(SystemError) {
    let descriptor = try checked(open(target, O_WRONLY | O_CLOEXEC))
    defer { close(descriptor) }
    do {
      try writeAll(new, to: descriptor)
      try checked(ftruncate(descriptor, off_t(new.count)))
      try checked(fsync(descriptor))
    } catch {
      // The old bytes fit into the blocks that the file already has, so this works even on a full disk.
      try? writeAll(old, to: descriptor)
      ftruncate(descriptor, off_t(old.count))
      fsync(descriptor)
      throw error
    }
  }

  private func writeAll(_ bytes: [UInt8], to descriptor: Int32) throws(SystemError) {
    var written = 0
    while written < bytes.count {
      written += try checked(
        bytes[written...].withUnsafeBytes { pwrite(descriptor, $0.baseAddress, $0.count, written) })
    }
  }
}

func syncFolder(_ path: String) throws(SystemError) {
  let descriptor = try checked(open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC))
  defer { close(descriptor) }
  guard fsync(descriptor) == 0 || errno == EINVAL else { throw SystemError() }
}
