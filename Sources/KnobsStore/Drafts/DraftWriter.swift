import Dispatch
import Glibc
import KnobsDocument
import KnobsGLib
import Synchronization

/// Keeps one window's draft up to date, on another thread. It needs nothing of the main loop, which may be gone.
final class DraftWriter: Sendable {
  /// All that is not in the file.
  struct Contents: Sendable {
    let changeSet: ChangeSet
    /// What is being typed, and the user's side of each conflict.
    let looseEdits: [ConfigEdit]
    let refusedTexts: [ConfigPath: String]
    let isReadable: Bool
  }

  private enum Task {
    case write(Contents)
    case delete
  }

  /// A program that exits waits for all writers.
  private static let atWork: DispatchGroup = {
    atexit { DraftWriter.atWork.wait() }
    return DispatchGroup()
  }()

  private let source: String
  private let paths: [String]
  private let state: Mutex<(next: Task?, isRunning: Bool, isKept: Bool)> = Mutex((nil, false, true))

  init(for source: String) {
    self.source = source
    let name = StoredDraft.newName()
    paths = StoredDraft.folders(for: source).map { $0 + "/" + name }
  }

  /// Only the latest contents are written. Nil deletes the draft.
  func keep(_ contents: Contents?) {
    let wasRunning = state.withLock { state in
      defer { (state.next, state.isRunning) = (contents.map(Task.write) ?? .delete, true) }
      return state.isRunning
    }
    guard !wasRunning else { return }
    Self.atWork.enter()
    inBackground { [self] in
      while let task = takeNext() {
        let isKept = perform(task)
        state.withLock { $0.isKept = isKept }
      }
      Self.atWork.leave()
    }
  }

  /// Blocks until the latest contents are written, and tells whether they could be.
  func finish() -> Bool {
    Self.atWork.wait()
    return state.withLock { $0.isKept }
  }

  private func takeNext() -> Task? {
    state.withLock { state in
      state.isRunning = state.next != nil
      return state.next.take()
    }
  }

  private func perform(_ task: Task) -> Bool {
    var written: String?
    if case .write(let contents) = task {
      let bytes = bytes(of: contents)
      written = paths.first { Self.write(bytes, to: $0) }
      guard written != nil else { return false }
    }
    for path in paths where path != written && unlink(path) == 0 { rmdir(path.folder) }
    return true
  }

  private func bytes(of contents: Contents) -> [UInt8] {
    let changeSet = contents.changeSet
    var edited = changeSet.result.bytes
    if !contents.looseEdits.isEmpty, var document = try? ConfigDocument(bytes: edited, format: changeSet.format) {
      for edit in contents.looseEdits { try? document.apply(edit) }
      edited = document.bytes
    }
    let changes = changeSet.changes.map(\.keys) + contents.looseEdits.map { [$0.path] }
    return StoredDraft.bytes(
      of: source, from: changeSet.base.bytes, to: edited, changes: changes, refusedTexts: contents.refusedTexts,
      withBase: contents.isReadable)
  }

  /// It does not wait for the disk, which may be the very thing that a save is waiting for.
  private static func write(_ bytes: [UInt8], to path: String) -> Bool {
    let temporary = path + ".tmp"
    defer { unlink(temporary) }
    guard FileReplacement.hasRoom(for: bytes.count), Folders.make(path.folder) else { return false }
    return writeNewFile(bytes, at: temporary) && rename(temporary, path) == 0
  }
}
