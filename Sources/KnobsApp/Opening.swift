import KnobsCommands
import KnobsDocument
import KnobsPreferences
import KnobsPrograms
import KnobsSession
import KnobsUnlock

/// What a window is asked for.
struct WindowRequest {
  var file: ConfigFile
  var format: ConfigFormat?
  var schema: String?
  var program: Profile?
  var key: ConfigPath?

  /// Those of the window whose place this one takes.
  var unlocker: FileUnlocker?
  var position: (x: Int, y: Int)?
}

/// A file that is ready to get its window.
@MainActor
struct Opening {
  let request: WindowRequest
  let claim: WindowClaim
  let store: Store
  let unlocker: FileUnlocker

  /// Nil for Knobs' own settings.
  let session: FileSession?

  /// Whether the user may not read the file, of which nothing is known until it is unlocked.
  let isClosed: Bool

  /// Nil while the file is closed.
  let drafts: DraftKeeper?

  /// Does all that can fail, and needs no display. Nil if the file has a window already.
  init?(_ request: WindowRequest, preferences: ConfigStore<AppConfig>) throws {
    var file = request.file
    guard let claim = WindowClaim(file: file, key: request.key?.description ?? "") else { return nil }
    self.request = request
    self.claim = claim
    unlocker = request.unlocker ?? FileUnlocker(for: file)
    file.access = unlocker.access
    let isOwn = file.realPath == AppForm.file.realPath
    isClosed = !isOwn && !unlocker.isUnlocked && file.barrier == .cannotRead
    guard !isOwn else {
      (session, store) = (nil, preferences.core)
      drafts = DraftKeeper(for: store)
      try requireRow()
      return
    }
    let session = try FileSession(
      file: file, format: isClosed ? .foreign(.nothing) : request.format, schemaPath: request.schema,
      program: request.program, preferences: preferences.cautious, isLive: true)
    (self.session, store) = (session, session.store)
    drafts = isClosed ? nil : DraftKeeper(for: store)
    guard !isClosed else { return }
    // A mistake in the text can be mended while the window waits. Anything else is no config file.
    if let failure = store.state.value.failure, !failure.isMistakeInText { throw failure }
    // The row that is asked for may be one that only the manual has.
    if request.key == nil { session.manual.startReading() } else { session.manual.read() }
    // Once a window is open, a key that the file turns out to lack is no reason to lose it.
    if request.unlocker == nil { try requireRow() }
  }

  private func requireRow() throws {
    guard store.state.value.failure == nil, let key = try request.key.map(store.resolve) else { return }
    if store.form.route(to: key) == nil { throw CommandFault.noSuchRow(key) }
  }
}
