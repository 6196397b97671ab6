import KnobsDocument

/// The ways back to what a store's source had: its versions, and its text before it went missing.
@MainActor
package struct HistoryActions {
  /// A version, and what the program has against bringing it back. Making one runs the program's check.
  package struct Restoration: Sendable {
    package let version: History.Version
    package let bytes: [UInt8]
    fileprivate var diagnostics: [CheckDiagnostic] = []

    fileprivate init(of number: Int, in backend: any Backend, checkedBy check: (any SaveCheck)?) throws(StoreError) {
      (version, bytes) = try backend.history.read(number)
      let present = try backend.read()
      guard !version.isAbsent, bytes != present else { return }
      if case .refused(let found)? = check?.verdict(on: bytes, after: present ?? []) { diagnostics = found }
    }
  }

  let store: Store

  package var versions: any VersionHistory { store.backend.history }

  /// Without one, no history is kept.
  package var policy: HistoryPolicy? {
    get { store.sync.historyPolicy }
    nonmutating set { store.sync.historyPolicy = newValue }
  }

  /// What a version changed against the one that is kept before it. The first has no diff.
  package func diff(of number: Int) throws(StoreError) -> String {
    let versions = versions
    let new = try versions.read(number)
    guard let old = versions.numbers.last(where: { $0 < number }).flatMap({ try? versions.read($0) }) else { return "" }
    return store.messages.diff(
      from: old.bytes, to: new.bytes, wasPrivate: old.version.isPrivate || new.version.isPrivate)
  }

  /// What restoring a version would write. It blocks, and throws if the program refuses it.
  package func restoration(of number: Int) throws(StoreError) -> Restoration {
    try accepted(Restoration(of: number, in: store.backend, checkedBy: store.saveCheck))
  }

  /// Makes the source as it was in a version, even while it cannot be parsed, unless its program refuses it.
  package func restore(
    _ number: Int, isChecked: Bool = true, then completion: @escaping @MainActor (StoreError?) -> Void
  ) {
    let start: @MainActor () -> Void = {
      store.sync.queue.submit {
        [backend = store.backend, check = isChecked ? store.saveCheck : nil] () throws(StoreError) in
        try Restoration(of: number, in: backend, checkedBy: check)
      } then: { restoration in
        do throws(StoreError) { write(try accepted(restoration.get()), then: completion) } catch { completion(error) }
      }
    }
    if store.saveMode.value == .manually { start() } else { store.save(then: start) }
  }

  /// Takes back what one version changed, as an edit, and keeps what came later. Returns the first key that changes.
  package func takeBack(_ number: Int) throws(StoreError) -> ConfigPath? {
    let change = try change(madeBy: number)
    do throws(ChangeError) {
      return try store.changeWorkingCopy { (copy) throws(ChangeError) in try copy.takeBack(change) }
    } catch {
      throw store.backend.error(error)
    }
  }

  /// The same as a plan that its program has yet to check.
  package func plan(takingBack number: Int) -> Plan {
    store.plan(overrulingChecks: false) { (copy) throws(StoreError) in
      let change = try change(madeBy: number)
      do throws(ChangeError) { try copy.takeBack(change) } catch { throw store.backend.error(error) }
    }
  }

  /// It also keeps the next save as private as the text that this brings back was.
  private func change(madeBy number: Int) throws(StoreError) -> EditStep {
    if let failure = store.sync.status.failure, failure.kind == .unreadable { throw failure }
    guard versions.numbers.contains(number - 1) else { throw store.backend.error(.noVersionBefore) }
    let (before, after) = (try versions.read(number - 1), try versions.read(number))
    let change = try step(from: before.bytes, to: after.bytes)
    // The histories of earlier releases lack the text that a new file has started as.
    let changed = ConfigValue.changedKeys(from: change.before.values, to: change.after.values)
    let named = after.version.keys.count
    if before.version.isAbsent, after.version.author != nil, named < min(changed.count, WriteRequest.Stage.keyLimit) {
      throw store.backend.error(.noVersionBefore)
    }
    store.saver.modeLimit &= before.version.modeLimit
    return change
  }

  /// Takes back the last commit of a plan, unchecked, and removes a file that this has made. It blocks.
  package func revertCommit(ofNewFile isNew: Bool) throws(StoreError) {
    let checks = (store.saveCheck, store.claimCheck)
    (store.saveCheck, store.claimCheck) = (nil, nil)
    defer { (store.saveCheck, store.claimCheck) = checks }
    store.undo()
    try store.flush()
    guard isNew, store.sync.copy.isAsMissing else { return }
    var failure: StoreError?
    store.sync.overwrite(as: WriteRequest(of: nil), isUndoable: false) { failure = $0 }
    store.waitForDisk(for: .command)
    if let failure { throw failure }
  }

  /// Writes a file that has gone missing again as it last was.
  package func putBack() {
    guard let bytes = store.sync.status.vanishedBytes else { return }
    store.sync.overwrite(
      as: WriteRequest(of: bytes, modeLimit: store.saver.modeLimit(ofNewFile: bytes)), isUndoable: false
    ) { error in
      store.report(error.map { store.messages.error($0.cause) })
    }
  }

  package func dismissVanishing() {
    store.sync.status.vanishedBytes = nil
    store.publish()
  }

  package func dismissInterruption() {
    store.sync.status.interruptedVersion = nil
    store.sync.queue.submit({ [backend = store.backend] in backend.history.endOverwriting() }, then: { _ in })
    store.publish()
  }

  /// Writes the source as the user has it to another file, without blocking.
  package func saveCopy(to file: ConfigFile, then completion: @escaping @MainActor (StoreError?) -> Void) {
    guard file.realPath != store.backend.identity else {
      return completion(StoreError(.copyHasSameName, file: file.name))
    }
    let bytes = store.sync.copy.preview(preferringMine: true).bytes
    var copy = file
    copy.isPrivate = store.backend.isPrivate || store.messages.isPrivate || store.model?.holdsSecret(bytes) == true
    // A queue of its own, since the source's may be stuck on the very disk that the user is getting away from.
    DiskQueue().submit { [copy] () throws(StoreError) in
      try copy.replace(with: bytes)
    } then: { result in
      if case .failure(let error) = result { completion(error) } else { completion(nil) }
    }
  }

  func step(from old: [UInt8], to new: [UInt8]) throws(StoreError) -> EditStep {
    do {
      let format = store.document.format
      let (before, after) = (
        try ConfigDocument(bytes: old, format: format), try ConfigDocument(bytes: new, format: format)
      )
      return EditStep(before: EditedDocument(before).snapshot, after: EditedDocument(after).snapshot)
    } catch {
      throw StoreError(.invalid, file: store.backend.name, error)
    }
  }

  private func accepted(_ restoration: Restoration) throws(StoreError) -> Restoration {
    if let error = store.messages.errors(for: restoration.diagnostics, about: restoration.bytes).first { throw error }
    return restoration
  }

  private func write(_ restoration: Restoration, then completion: @escaping @MainActor (StoreError?) -> Void) {
    let version = restoration.version
    var writeRequest = WriteRequest(of: version.isAbsent ? nil : restoration.bytes, modeLimit: version.modeLimit)
    writeRequest.restored = version.number
    store.sync.overwrite(as: writeRequest, isUndoable: store.sync.status.failure == nil) { error in
      store.publish()
      completion(error)
    }
  }
}
