import KnobsStore

/// A file that the helper reads and writes as root.
struct HelperBackend: Backend {
  /// The same file with the user's own rights.
  let own: FileBackend
  let connection: HelperConnection

  var name: String { own.name }
  var path: String { own.path }
  var identity: String { own.identity }
  var attributes: BackendAttributes { own.attributes }
  var isPrivate: Bool { own.isPrivate }
  var isUnlocked: Bool { true }
  var ownHistory: (any VersionHistory)? { own.file.restriction == .cannotRead ? connection : nil }

  func read() throws(StoreError) -> [UInt8]? { try connection.read() }

  @MainActor
  func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher { own.watch(onChange: onChange) }

  /// The helper takes the locks itself.
  func whileLocked(for request: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  {
    try body()
  }

  func write(_ request: WriteRequest) throws(StoreError) -> SaveOutcome {
    guard ownHistory == nil else { return try connection.write(request) }
    // There is no telling from here whether the helper will write in place.
    return try InPlaceBackup.protect(request, of: own) { () throws(StoreError) in
      try connection.write(
        WriteRequest(over: request.old, stages: request.stages.suffix(1), modeLimit: request.modeLimit))
    }
  }
}
