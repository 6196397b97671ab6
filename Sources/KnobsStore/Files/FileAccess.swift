import Glibc
import KnobsGLib

/// By what right a file is read and written.
package enum FileAccess: Sendable {
  case ordinary
  /// It is saved even if its mode lets nobody write it. The mode stays.
  case despiteMode
  case through(any FileProxy)

  package var isOrdinary: Bool {
    if case .ordinary = self { true } else { false }
  }
}

/// Another process, which reads and replaces one file with rights that this one lacks. Each call waits for its answer.
package protocol FileProxy: Versions {
  func read() throws(StoreError) -> [UInt8]?

  /// With `policy`, it keeps the history too, where only it can read that.
  func write(_ save: Save, format: String?, policy: HistoryPolicy?) throws(StoreError) -> SaveOutcome
}

/// What keeps the user from changing a file.
package enum Barrier: Sendable {
  case cannotRead
  case cannotWrite
  /// The file is the user's own, or the user is root.
  case readOnlyMode
  case readOnlyDisk

  /// Whether root would get past it.
  package var yieldsToRoot: Bool { self == .cannotRead || self == .cannotWrite }
}

extension ConfigFile {
  /// What stands in the way of this process, without any further access.
  package var barrier: Barrier? {
    if isClosed { return .cannotRead }
    var status = stat()
    guard stat(path, &status) == 0 else { return Self.barrier(at: realPath.nearestExisting) }
    let barrier = Self.barrier(at: path)
    if barrier == .readOnlyDisk { return barrier }
    let isOwn = geteuid() == 0 || status.st_uid == geteuid()
    guard isOwn else { return barrier }
    return barrier != nil || status.st_mode & 0o222 == 0 ? .readOnlyMode : nil
  }

  /// The file's versions. Those of a file that the user may not read are the proxy's.
  package var history: any Versions { historyKeeper ?? History(of: self) }

  var proxy: (any FileProxy)? {
    if case .through(let proxy) = access { proxy } else { nil }
  }

  var historyKeeper: (any FileProxy)? {
    proxy != nil && isClosed ? proxy : nil
  }

  private var isClosed: Bool { Glibc.access(path, R_OK) != 0 && errno == EACCES }

  private static func barrier(at path: String) -> Barrier? {
    guard Glibc.access(path, W_OK) != 0 else { return nil }
    if errno == EROFS { return .readOnlyDisk }
    return SystemError().isDenial ? .cannotWrite : nil
  }
}
