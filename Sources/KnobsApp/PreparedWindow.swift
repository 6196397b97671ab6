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
  /// The title of a row on one of the featured pages.
  var title: String?

  /// Those of the window whose place this one takes.
  var unlocker: FileUnlocker?
  var position: (x: Int, y: Int)?
}

/// A file that is ready to get its window.
@MainActor
struct PreparedWindow {
  let request: WindowRequest
  let claim: SingleWindowLock
  let source: ConfigSource
  let unlocker: FileUnlocker

  /// Whether the user may not read the file, of which nothing is known until it is unlocked.
  let isUnreadable: Bool

  /// Nil while the file is closed.
  let drafts: DraftKeeper?

  /// Does all that can fail, and needs no display. Nil if the file has a window already.
  init?(_ request: WindowRequest, in workspace: Workspace, preferences: OwnPreferences) throws {
    let file = request.file
    guard let claim = SingleWindowLock(file: file, key: request.key?.description ?? "") else { return nil }
    self.request = request
    self.claim = claim
    let unlocker = request.unlocker ?? FileUnlocker(for: file)
    self.unlocker = unlocker
    let isOwn = file.realPath == OwnSettings.file.realPath
    isUnreadable = !isOwn && !unlocker.isUnlocked && file.restriction == .cannotRead
    let format = isUnreadable ? .foreign(.nothing) : request.format
    source =
      isOwn
      ? workspace.open(preferences.open())
      : try workspace.open(
        file, format: format, schema: request.schema, program: request.program, through: unlocker.backend)
    drafts = isUnreadable ? nil : DraftKeeper(for: source.store)
    do {
      if !isUnreadable { try requireUsable() }
    } catch {
      workspace.close(source)
      throw error
    }
  }

  var store: Store { source.store }
  var session: FileSession? { source.session }

  private func requireUsable() throws {
    let failure = store.state.value.failure
    // A syntax error can be fixed while the window waits. Anything else is no config file.
    if let failure, !failure.isSyntaxError, !source.isOwn { throw failure }
    // The row that is asked for may be one that only the manual has.
    if request.key == nil, request.title == nil { session?.manual.startReading() } else { session?.manual.read() }
    // Once a window is open, a key that the file turns out to lack is no reason to lose it.
    guard request.unlocker == nil, failure == nil, let key = try request.key.map(source.resolve) else { return }
    if store.form.route(to: key) == nil { throw CommandError.noSuchRow(key) }
  }
}
