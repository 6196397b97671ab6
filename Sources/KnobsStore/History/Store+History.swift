import KnobsDocument

/// Going back to what a file's history has.
extension Store {
  package var history: any Versions { file.history }

  /// What a version changed against the one that is kept before it. The first has no diff.
  package func diff(of number: Int) throws(StoreError) -> String {
    let history = history
    let new = try history.read(number).bytes
    guard let earlier = history.numbers.last(where: { $0 < number }),
      let old = try? history.read(earlier).bytes
    else { return "" }
    return diff(from: old, to: new)
  }

  /// Gives the file the bytes of a version, even while it cannot be understood.
  package func restore(_ number: Int, then completion: @escaping @MainActor (StoreError?) -> Void) {
    let overwrite: @MainActor () -> Void = { [sync, history] in
      sync.overwrite(
        restoring: number, with: { () throws(StoreError) in try history.read(number).bytes },
        then: completion)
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
    let change = EditStep(before: try snapshot(of: number - 1), after: try snapshot(of: number))
    let values = sync.copy.values
    if let fault = sync.copy.takeBack(change) { throw file.error(fault) }
    return didStep(from: values)
  }

  private func snapshot(of number: Int) throws(StoreError) -> Snapshot {
    let bytes = try history.read(number).bytes
    do {
      return Draft(try ConfigDocument(bytes: bytes, format: document.format)).snapshot
    } catch {
      throw StoreError(.invalid, file: file.name, error)
    }
  }
}
