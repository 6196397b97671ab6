/// A save in place can be cut off halfway, so it starts only when the history has the old bytes and says so.
package enum InPlaceBackup {
  package static func protect(
    _ request: WriteRequest, of file: FileBackend, during write: () throws(StoreError) -> SaveOutcome
  ) throws(StoreError) -> SaveOutcome {
    guard let old = request.old else { return try write() }
    let history = History(of: file.identity)
    let earlier = history.numbers
    let copy = try HistoryRecorder.recordPresent(old, of: file, in: request.format).number
    do {
      try history.beginOverwriting(version: copy, with: request.new ?? [])
    } catch {
      throw file.error(.historyUnwritable(error))
    }
    let outcome: SaveOutcome
    do {
      outcome = try write()
    } catch {
      let present = try? file.read()
      if present == old || present == request.new { history.endOverwriting() }
      throw error
    }
    history.endOverwriting()
    if !earlier.contains(copy) { history.remove(copy) }
    return outcome
  }
}
