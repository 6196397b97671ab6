import Glibc
import KnobsGLib

/// A file, read and written with this process's own rights.
package struct FileBackend: Backend {
  package let file: ConfigFile
  /// If so, it is saved even if its mode lets nobody write it. The mode stays.
  package let isUnlocked: Bool

  package init(_ file: ConfigFile, isUnlocked: Bool = false) {
    self.file = file
    self.isUnlocked = isUnlocked
  }

  package var name: String { file.name }
  package var path: String { file.path }
  package var identity: String { file.realPath }
  package var isPrivate: Bool { file.isPrivate }

  package var attributes: BackendAttributes {
    var attributes = BackendAttributes()
    attributes.restriction = file.restriction
    var status = stat()
    guard stat(path, &status) == 0 else { return attributes }
    attributes.permissions = Permissions(status)
    attributes.modified = status.st_mtim.tv_sec
    return attributes
  }

  package func read() throws(StoreError) -> [UInt8]? { try file.read() }

  @MainActor
  package func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher {
    FileWatcher(path: path, onChange: onChange)
  }

  /// It waits only a moment for the folder's lock, and is then asked again.
  package func whileLocked(for request: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  {
    let target = file.realPath
    let isPrivate = file.isPrivate || request.modeLimit & S_IROTH == 0
    guard let lock = try FolderLock(around: file, isPrivate: isPrivate, patience: .milliseconds(100)) else {
      return .mustWait(.lock(folder: target.folder))
    }
    defer { withExtendedLifetime(lock) {} }
    guard !OtherWriterDetector.areAtWork(on: target) else { return .mustWait(.writer) }
    guard let suffix = file.lockSuffix else { return try body() }
    return try SignalDeferral.deferred { () throws(StoreError) in
      guard let lockFile = LockFile(at: target + suffix) else { return .mustWait(.lockFile(path: target + suffix)) }
      defer { withExtendedLifetime(lockFile) {} }
      return try body()
    }
  }

  package func write(_ request: WriteRequest) throws(StoreError) -> SaveOutcome {
    let modeLimit = file.isPrivate && request.old == nil ? Permissions.ownerOnly : request.modeLimit
    let replacement = try saving { () throws(SystemError) in
      FileReplacement(of: try ResolvedPath(path).target, modeLimit: modeLimit)
    }
    switch try saving({ () throws(SystemError) in try replace(as: request, through: replacement) }) {
    case .overtaken:
      return .overtaken
    case .replaced:
      history.endOverwriting()
      return .written
    case .mustBeInPlace:
      return try InPlaceBackup.protect(request, of: self) { () throws(StoreError) in
        guard holds(request.old) else { return .overtaken }
        try saving { () throws(SystemError) in
          try replacement.inPlace(request.new ?? [], replacing: request.old ?? [])
        }
        return .written
      }
    }
  }

  private func replace(as request: WriteRequest, through replacement: FileReplacement) throws(SystemError)
    -> FileReplacement.Outcome
  {
    guard request.old != nil else {
      return try replacement.create(request.new ?? [], like: History(of: identity).lastPermissions) { holds(nil) }
    }
    if !isUnlocked { try replacement.requireWritable() }
    if let new = request.new { return try replacement.byRenaming(to: new) { holds(request.old) } }
    guard holds(request.old) else { return .overtaken }
    try replacement.remove()
    return .replaced
  }

  private func holds(_ bytes: [UInt8]?) -> Bool {
    do {
      return try read() == bytes && !OtherWriterDetector.areAtWork(on: identity)
    } catch {
      return false
    }
  }

  private func saving<Value>(_ work: () throws(SystemError) -> Value) throws(StoreError) -> Value {
    do { return try work() } catch { throw file.error(saving: error) }
  }
}
