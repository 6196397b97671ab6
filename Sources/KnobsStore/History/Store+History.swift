import KnobsDocument

/// Going back to what a file's history has.
extension Store {
  package var history: any Versions { file.history }

  /// What a version changed against the one that is kept before it. The first has no diff.
  package func diff(of number: Int) throws(StoreError) -> String {
    let history = history
    let new = try history.read(number)
    let earlier = history.numbers.last { $0 < number }
    guard let old = earlier.flatMap({ try? history.read($0) }) else { return "" }
    return diff(from: old.bytes, to: new.bytes, wasPrivate: old.version.isPrivate || new.version.isPrivate)
  }

  /// Makes the file as it was in a version, even while it cannot be understood, unless its program objects.
  package func restore(
    _ number: Int, isChecked: Bool = true, then completion: @escaping @MainActor (StoreError?) -> Void
  ) {
    let overwrite: @MainActor () -> Void = { [self] in
      sync.restore(number, checkedBy: isChecked ? saveCheck : nil) { [self] result in
        switch result {
        case .success(let complaint?):
          let objection = objections(of: [complaint], about: try? history.read(number).bytes)[0]
          completion(StoreError(.invalid, file: file.name, objection))
        case .success(nil): completion(nil)
        case .failure(let error): completion(error)
        }
      }
    }
    if saving.value == .manually { overwrite() } else { save(then: overwrite) }
  }

  /// Takes back what one version changed, and keeps what came later. That is an edit like any other.
  ///
  /// Returns the first key that it changes.
  package func takeBack(_ number: Int) throws(StoreError) -> ConfigPath? {
    endGestures()
    if let failure = sync.failure, failure.kind == .unreadable { throw failure }
    guard history.numbers.contains(number - 1) else { throw file.error(.noVersionBefore) }
    let before = try history.read(number - 1)
    let change = EditStep(before: try snapshot(of: before.bytes), after: try snapshot(of: history.read(number).bytes))
    let values = sync.copy.values
    if let fault = sync.copy.takeBack(change) { throw file.error(fault) }
    sync.modeLimit &= before.version.modeLimit
    return didStep(from: values)
  }

  func snapshot(of bytes: [UInt8]) throws(StoreError) -> Snapshot {
    do {
      return Draft(try ConfigDocument(bytes: bytes, format: document.format)).snapshot
    } catch {
      throw StoreError(.invalid, file: file.name, error)
    }
  }
}
