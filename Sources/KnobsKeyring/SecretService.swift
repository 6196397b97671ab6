import CGLib
import CSecret
import KnobsGLib

/// One application's passwords in the desktop's keyring. Each call blocks, for as long as a prompt is open too.
///
/// Any thread may use it: a `GCancellable` is made for that.
final class SecretService: @unchecked Sendable {
  private let application: String
  private let label: String
  private let cancellable: UnsafeMutablePointer<GCancellable>? = g_cancellable_new()

  init(application: String, label: String) {
    self.application = application
    self.label = label
  }

  deinit {
    g_object_unref(cancellable)
  }

  /// Whether a password can be stored without a prompt.
  var isUnlocked: Bool {
    guard let service = secret_service_get_sync(SECRET_SERVICE_NONE, cancellable, nil) else { return false }
    defer { g_object_unref(service) }
    let collection = secret_collection_for_alias_sync(service, "default", SECRET_COLLECTION_NONE, cancellable, nil)
    guard let collection else { return false }
    defer { g_object_unref(collection) }
    return secret_collection_get_locked(collection) == 0
  }

  /// libsecret would go on using its session with a daemon that has been restarted.
  func disconnect() {
    secret_service_disconnect()
  }

  /// Ends the lookups that are under way, and all later ones. What is being stored is not given up.
  func cancelLookups() {
    g_cancellable_cancel(cancellable)
  }

  func password(withID id: String, unlocking: Bool) throws(KeyringError) -> String {
    let found = try checked {
      knobs_secret_search(application, id, unlocking.gboolean, unlocking ? cancellable : nil, $0)
    }
    defer { g_list_free_full(found, g_object_unref) }
    let items =
      found.map { Array(sequence(first: $0) { $0.pointee.next }) }?.map { OpaquePointer($0.pointee.data) } ?? []
    guard !items.isEmpty else { throw .missing }
    // Another program may have copied the item, and the copy may lie in a keyring that is locked.
    for item in items.sorted(by: { secret_retrievable_get_modified($0) > secret_retrievable_get_modified($1) }) {
      guard let value = secret_retrievable_retrieve_secret_sync(item, nil, nil) else { continue }
      defer { secret_value_unref(UnsafeMutableRawPointer(value)) }
      if let text = secret_value_get_text(value) { return String(cString: text) }
    }
    throw .locked
  }

  func store(_ password: String, withID id: String) throws(KeyringError) {
    guard !password.utf8.contains(0) else { throw .unavailable(KeyringMessage.holdsNUL.text) }
    try checked { knobs_secret_store(application, id, label, password, $0) }
    // A prompt that is dismissed need not count as an error.
    guard (try? self.password(withID: id, unlocking: false)) == password else { throw .locked }
  }

  /// Returns the password that it has removed. It opens no prompt.
  func removePassword(withID id: String) throws(KeyringError) -> String {
    let password = try password(withID: id, unlocking: false)
    try checked { knobs_secret_clear(application, id, $0) }
    return password
  }

  private func checked<Result>(_ call: (UnsafeMutablePointer<UnsafeMutablePointer<GError>?>) -> Result)
    throws(KeyringError) -> Result
  {
    var error: UnsafeMutablePointer<GError>?
    let result = call(&error)
    guard let error else { return result }
    defer { g_error_free(error) }
    let isLocked = g_error_matches(error, secret_error_get_quark(), Int32(SECRET_ERROR_IS_LOCKED.rawValue)) != 0
    guard !isLocked else { throw .locked }
    g_dbus_error_strip_remote_error(error)
    let isFromBus = error.pointee.domain == g_dbus_error_quark()
    throw .unavailable(isFromBus ? KeyringMessage.noAnswer.text : String(borrowing: error.pointee.message))
  }
}
