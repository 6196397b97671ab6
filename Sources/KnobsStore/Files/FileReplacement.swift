import CGLib
import Glibc
import KnobsGLib

/// Gives a file new bytes and keeps all else that it is: its mode, owner, extended attributes and hard links.
///
/// It uses POSIX calls, because GLib's would replace a link, reset the mode or cut the file short.
struct FileReplacement {
  enum Outcome {
    case replaced
    /// Another program has changed the file meanwhile. Nothing was written.
    case overtaken
    /// A renamed file could not be what the original is. Nothing was written.
    case mustBeInPlace
  }

  private static let temporaryPrefix: String = ".knobs-"
  private static let temporarySuffix: String = ".tmp"

  private let target: String
  /// The bits of the mode that the file may keep or get.
  private let modeMask: mode_t

  /// `target` is a path without links. Its mode is narrowed to `modeLimit`, which takes nothing from its owner.
  init(of target: String, modeLimit: mode_t) {
    self.target = target
    modeMask = modeLimit | 0o7700
  }

  /// A rename would succeed on a read-only file, and root may write anything; both would overrule the owner's wish.
  func requireWritable() throws(SystemError) {
    var status = stat()
    try checked(stat(target, &status))
    guard status.st_mode & 0o222 != 0 else { throw SystemError(EACCES) }
    try checked(access(target, W_OK))
  }

  /// Renames a new file over the old one. `isStillOld` is asked at the last moment, since a disk can be slow.
  func byRenaming(to new: [UInt8], isStillOld: () -> Bool) throws(SystemError) -> Outcome {
    var status = stat()
    try checked(stat(target, &status))
    guard status.st_nlink == 1 else { return .mustBeInPlace }
    do {
      return try writeByRenaming(new, mode: 0o600, isStillOld: isStillOld) { copyIdentity(of: status, to: $0) }
    } catch {
      // The folder takes no new file, or the file is itself a mount point.
      guard error.isDenial || [EBUSY, EXDEV].contains(error.code) else { throw error }
      return .mustBeInPlace
    }
  }

  /// Makes the file, with the permissions that it had before it went, or else by the umask.
  func create(_ bytes: [UInt8], like former: Permissions?, isStillMissing: () -> Bool) throws(SystemError) -> Outcome {
    let mode = former == nil ? 0o666 & modeMask : 0o600
    let outcome = try writeByRenaming(bytes, mode: mode, isStillOld: isStillMissing) { descriptor in
      if let former { give(former, to: descriptor) }
      return true
    }
    if outcome == .replaced, former?.owner == nil { SudoOwnership.handOver(target) }
    return outcome
  }

  func remove() throws(SystemError) {
    try checked(unlink(target))
    try? syncFolder(target.folder)
  }

  /// Writes over the old bytes, and puts them back if that fails.
  func inPlace(_ new: [UInt8], replacing old: [UInt8]) throws(SystemError) {
    guard Self.hasRoom(for: max(new.count, old.count)) else { throw SystemError(EFBIG) }
    let descriptor = try checked(open(target, O_WRONLY | O_CLOEXEC))
    defer { close(descriptor) }
    var status = stat()
    try checked(fstat(descriptor, &status))
    let mode = status.st_mode & 0o7777
    if mode & modeMask != mode { try checked(fchmod(descriptor, mode & modeMask)) }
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

  /// `prepare` makes the new file what the old one is, and returns false if it cannot.
  private func writeByRenaming(_ bytes: [UInt8], mode: mode_t, isStillOld: () -> Bool, prepare: (Int32) -> Bool)
    throws(SystemError) -> Outcome
  {
    guard Self.hasRoom(for: bytes.count) else { throw SystemError(EFBIG) }
    removeLeftovers()
    let tag = String(UInt64.random(in: 0 ... .max), radix: 36)
    let temporary = target.folder + "/" + Self.temporaryPrefix + tag + Self.temporarySuffix
    let descriptor = try checked(open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode))
    var isRenamed = false
    defer {
      close(descriptor)
      if !isRenamed { unlink(temporary) }
    }
    try writeAll(bytes, to: descriptor)
    guard prepare(descriptor) else { return .mustBeInPlace }
    try checked(fsync(descriptor))
    guard isStillOld() else { return .overtaken }
    try checked(rename(temporary, target))
    isRenamed = true
    // The file is new by now whatever comes of this, and some file systems cannot sync a folder.
    try? syncFolder(target.folder)
    return .replaced
  }

  /// Under the lock, any temporary file in the folder is from a process that was killed.
  private func removeLeftovers() {
    for name in Folders.names(in: target.folder)
    where name.hasPrefix(Self.temporaryPrefix) && name.hasSuffix(Self.temporarySuffix) {
      unlink(target.folder + "/" + name)
    }
  }

  /// Writing past the process's size limit would not fail, but end it with SIGXFSZ.
  static func hasRoom(for count: Int) -> Bool { count <= knobs_file_size_limit() }

  private func copyIdentity(of original: stat, to descriptor: Int32) -> Bool {
    guard fchown(descriptor, original.st_uid, original.st_gid) == 0 else { return false }
    // An access list that the folder handed down is not the original's. If that has one, it is copied below.
    let isRemoved = fremovexattr(descriptor, "system.posix_acl_access") == 0
    guard isRemoved || errno == ENODATA || errno == ENOTSUP else { return false }
    var names = [CChar](repeating: 0, count: 1 << 16)
    var value = [UInt8](repeating: 0, count: 1 << 16)
    let length = listxattr(target, &names, names.count)
    guard length >= 0 || errno == ENOTSUP else { return false }
    for name in names.prefix(max(0, length)).split(separator: 0).map({ Array($0) + [0] }) {
      let size = getxattr(target, name, &value, value.count)
      guard size >= 0, fsetxattr(descriptor, name, value, size, 0) == 0 else { return false }
    }
    return fchmod(descriptor, original.st_mode & modeMask) == 0
  }

  /// What was meant for another group is not given to the user's own.
  private func give(_ permissions: Permissions, to descriptor: Int32) {
    let unchanged = uid_t.max
    fchown(descriptor, permissions.owner ?? unchanged, unchanged)
    let hasGroup = fchown(descriptor, unchanged, permissions.group ?? unchanged) == 0
    let groupLimit = hasGroup || !permissions.isPrivate ? Permissions.noLimit : Permissions.ownerOnly
    fchmod(descriptor, permissions.mode & modeMask & groupLimit)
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
