/// Reads, writes and watches one source of settings, such as a file.
///
/// A source is bytes in a format, whatever it is stored as. So undo, merging and the history are the same for all.
/// Each call may block, and may come from any thread.
package protocol Backend: Sendable {
  /// For messages.
  var name: String { get }
  /// Where the user finds it. Empty if it is no file, whose lines then have no numbers that a user could go by.
  var path: String { get }
  /// The same for every way to reach the source. Its history and its drafts are stored under this.
  var identity: String { get }

  /// Nil if the source does not exist.
  func read() throws(StoreError) -> [UInt8]?
  var attributes: BackendAttributes { get }
  /// What it reads as once these bytes are written. A source that keeps only the values spells them in its own way.
  func normalized(_ bytes: [UInt8]) -> [UInt8]

  /// Runs `body` while other writers are kept out, unless one of them is at work.
  func whileLocked(for request: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  /// Only ``BackendWriter`` calls this, under the lock.
  func write(_ request: WriteRequest) throws(StoreError) -> SaveOutcome

  @MainActor func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher

  /// Whether a copy of it is for its owner alone, whatever it holds.
  var isPrivate: Bool { get }
  /// Whether it writes by a right that the user has had to ask for.
  var isUnlocked: Bool { get }
  /// The history of a source that the user may not read. The backend records that itself.
  var ownHistory: (any VersionHistory)? { get }
}

extension Backend {
  package func normalized(_ bytes: [UInt8]) -> [UInt8] { bytes }
  package var isFile: Bool { !path.isEmpty }
  package var isPrivate: Bool { false }
  package var isUnlocked: Bool { false }
  package var ownHistory: (any VersionHistory)? { nil }
  package var history: any VersionHistory { ownHistory ?? History(of: identity) }

  func error(_ cause: FileError) -> StoreError { StoreError(cause, file: name) }
  func error(_ cause: ChangeError) -> StoreError { StoreError(cause, file: name) }
}

/// Tells when a source has changed and its writer has finished.
@MainActor
package protocol BackendWatcher: AnyObject {
  /// Why some or all changes go unnoticed.
  var failure: SystemError? { get }

  /// Takes in the events that have come so far, and says what they add up to.
  func poll() -> (eventCount: Int, isMidWrite: Bool)
}

/// What is known of a source besides its bytes.
package struct BackendAttributes: Sendable {
  var restriction: AccessRestriction?
  var permissions: Permissions?
  /// Seconds since 1970.
  var modified: Int?

  package init() {}
}

/// What keeps the user from changing a source.
package enum AccessRestriction: Sendable {
  case cannotRead
  case cannotWrite
  /// The file is the user's own, or the user is root.
  case readOnlyMode
  case readOnlyDisk

  /// Whether root would get past it.
  package var yieldsToRoot: Bool { self == .cannotRead || self == .cannotWrite }
}
