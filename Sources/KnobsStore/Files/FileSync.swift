import Glibc
import KnobsDocument

/// Carries changes between a draft and its file, in both directions, without losing either side's.
@MainActor
package final class FileSync {
  package let file: ConfigFile
  package let format: ConfigFormat

  /// The file as it last was when it could be understood. Nil until it has been.
  package private(set) var document: ConfigDocument? {
    didSet { documentRevision += 1 }
  }

  private(set) var documentRevision: Int = 0

  var draft: Draft = Draft(bytes: [], values: .emptyTable)
  var conflicts: [Conflict] = []
  private(set) var failure: StoreError?

  package var recorder: Recorder

  /// The version that has the file's old bytes, while the file is as a save that was cut off has left it.
  private(set) var interruptedVersion: Int?

  /// What the file had when it went missing, until it is there again.
  var vanishedBytes: [UInt8]?

  /// The bytes of `document`; nil while there is no file.
  private(set) var savedBytes: [UInt8]?
  private var watcher: FileWatcher?

  init(file: ConfigFile, format: ConfigFormat) {
    self.file = file
    self.format = format
    recorder = Recorder(file: file, format: format)
  }

  package var fileExists: Bool { savedBytes != nil }

  var hasUnsavedChanges: Bool { !draft.edits.isEmpty || draft.bytes != savedBytes ?? [] }

  func watch(_ onChange: @escaping @MainActor () -> Void) {
    watcher = FileWatcher(path: file.path, onChange: onChange)
    if watcher == nil { printError("\(file.name): changes from outside will not show at once: \(SystemError())") }
  }

  /// Reads the file, and replays what is not saved over what another program made of it.
  func reload() {
    do {
      let bytes = try file.read()
      interruptedVersion = bytes.flatMap(History(of: file).interruptedVersion)
      if bytes != savedBytes || document == nil {
        let latest = try parse(bytes ?? [])
        let merged = Draft(bytes: bytes ?? [], values: latest.value)
          .merging(from: document?.value ?? .emptyTable, to: draft.values)
        let earlier = conflicts.map { Conflict(path: $0.path, mine: $0.mine, theirs: latest.value[$0.path]) }
        conflicts = earlier.filter { $0.mine != $0.theirs } + merged.conflicts
        vanishedBytes = bytes == nil ? savedBytes : nil
        (draft, document, savedBytes) = (merged.draft, latest, bytes)
      }
      if failure?.kind == .unreadable { failure = nil }
    } catch {
      failure = error
    }
  }

  func discardChanges() {
    draft = Draft(bytes: savedBytes ?? [], values: document?.value ?? .emptyTable)
    conflicts = []
    if failure?.kind != .unreadable { failure = nil }
  }

  /// Leaves the draft unsaved for now, for a reason that the user can take away.
  func hold(because problem: ValueProblem) {
    if failure?.kind != .unreadable { failure = StoreError(.unfinished, file: file.name, problem.advice(about: .root)) }
  }

  /// Saves the draft over the file's latest state. With `waits`, it lets another writer finish first.
  ///
  /// Returns the reason if the format refused an edit. That edit is dropped, so that it cannot hold back the others.
  func save(waits: Bool) -> StoreError? {
    if failure?.kind != .unreadable { failure = nil }
    guard hasUnsavedChanges else { return nil }
    var refusal: StoreError?
    do throws(StoreError) {
      for _ in 0..<(waits ? 600 : 0) {
        guard watcher?.isMidWrite == true else { break }
        usleep(10_000)
      }
      try file.withLock { () throws(StoreError) in
        try requireIdleFile()
        reload()
        if let failure { throw failure }
        var result = draft.bytes == savedBytes ? document : nil
        if result == nil { result = try parse(draft.bytes) }
        guard var result else { return }
        refusal = draft.splice(into: &result).first.map(invalid)
        guard draft.bytes != savedBytes ?? [] else { return }
        try requireIdleFile()
        guard draft.bytes.count <= ConfigFile.sizeLimit else {
          throw StoreError(.writeFailed, file: file.name, "cannot save: the file would be larger than 32 MiB")
        }
        let keys =
          recorder.policy == nil ? [] : ConfigValue.changedKeys(from: document?.value ?? .emptyTable, to: draft.values)
        try recorder.write(draft.bytes, replacing: savedBytes, keys: keys)
        (document, savedBytes, interruptedVersion) = (result, draft.bytes, nil)
      }
    } catch {
      failure = error
    }
    return refusal
  }

  func restore(_ bytes: [UInt8], version: Int?) throws(StoreError) {
    defer { reload() }
    try file.withLock { () throws(StoreError) in
      guard case let present = try file.read(), present != bytes else { return }
      try recorder.write(
        bytes, replacing: present, keys: recorder.changedKeys(from: present ?? [], to: bytes), restored: version)
    }
  }

  func dismissInterruption() {
    History(of: file).endOverwriting()
    interruptedVersion = nil
  }

  /// What saving would make of the file.
  package func preview(preferringMine: Bool = false) throws(StoreError) -> ConfigDocument {
    var result = try parse(draft.bytes)
    var copy = draft
    for conflict in preferringMine ? conflicts : [] { try? copy.apply(conflict.myEdit) }
    if let refusal = copy.splice(into: &result).first { throw invalid(refusal) }
    return result
  }

  private func requireIdleFile() throws(StoreError) {
    if watcher?.isMidWrite == true { throw StoreError(.busy, file: file.name, "another program is writing the file") }
  }

  private func invalid(_ error: DocumentError) -> StoreError {
    StoreError(.invalid, file: file.name, at: error.location, error.message)
  }

  private func parse(_ bytes: [UInt8]) throws(StoreError) -> ConfigDocument {
    do {
      return try ConfigDocument(bytes: bytes, format: format)
    } catch {
      throw StoreError(.unreadable, file: file.name, at: error.location, error.message)
    }
  }
}
