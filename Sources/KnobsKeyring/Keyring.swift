import KnobsDocument

/// An application's passwords in the desktop's keyring, such as GNOME Keyring or KWallet.
///
/// ```swift
/// let keyring = Keyring(id: "org.example.Mail", label: "Mail password")
/// let password = try await keyring.password(for: account.password)
/// ```
@MainActor
public final class Keyring {
  /// What is known of the password behind a reference.
  enum Entry: Equatable {
    case stored(String)
    case beingStored(String)
    /// It has been taken out of the keyring, and goes back there if its reference returns.
    case removed(String)
    case failed(KeyringError)

    var password: String? {
      switch self {
      case .stored(let password), .beingStored(let password), .removed(let password): password
      case .failed: nil
      }
    }
  }

  let entries: Observable<[Secret: Entry]> = Observable([:])

  private let service: SecretService
  private var syncs: [KeyringSync] = []
  /// Its own, so that a prompt holds up no save.
  private let queue: DiskQueue = DiskQueue()

  /// Makes the keyring of the application `id`. `label` is what the desktop's password manager calls each password.
  public init(id: String, label: String) {
    service = SecretService(application: id, label: label)
  }

  /// The password, which is empty if there is none. The desktop may ask the user to unlock the keyring first.
  public func password(for secret: Secret) async throws(KeyringError) -> String {
    try await withCheckedContinuation { continuation in
      lookUp(secret, unlocking: true) { continuation.resume(returning: $0) }
    }.get()
  }

  /// Saves a password, and returns what to put into its field.
  public func store(_ password: String) async throws(KeyringError) -> Secret {
    guard !password.isEmpty else { return Secret() }
    let secret = Secret.makeReference()
    let error = await withCheckedContinuation { continuation in
      store(password, as: secret) { continuation.resume(returning: $0) }
    }
    if let error { throw error }
    return secret
  }

  /// From now on looks after the passwords at a key of a store, whose indexes stand for any item.
  func follow(_ key: ConfigPath, in store: Store) {
    syncs.removeAll { !$0.isOpen }
    if !syncs.contains(where: { $0.follows(store) }) { syncs.append(KeyringSync(of: store, with: self)) }
    syncs.first { $0.follows(store) }?.add(key)
  }

  /// The reference for a field that gets a new password, at once. If storing that fails, the field gets `former` back.
  func replace(_ former: Secret, by password: String) -> Secret {
    guard !password.isEmpty else { return Secret() }
    let secret = Secret.makeReference()
    store(password, as: secret) { [self] error in
      guard let error else { return }
      for sync in syncs { sync.takeBack(secret, to: former, because: error) }
    }
    return secret
  }

  func lookUp(
    _ secret: Secret, unlocking: Bool,
    then completion: @escaping @MainActor (Result<String, KeyringError>) -> Void = { _ in }
  ) {
    guard let id = secret.id else { return completion(.success(secret.text)) }
    run { (service) throws(KeyringError) in
      try service.password(withID: id, unlocking: unlocking)
    } then: { [entries] result in
      switch (entries.value[secret], result) {
      case (.beingStored(let password)?, _), (.removed(let password)?, _): return completion(.success(password))
      case (_, .success(let password)): entries.value[secret] = .stored(password)
      case (_, .failure(let error)): entries.value[secret] = .failed(error)
      }
      completion(result)
    }
  }

  func store(_ password: String, as secret: Secret, then completion: @escaping @MainActor (KeyringError?) -> Void) {
    guard let id = secret.id else { return }
    entries.value[secret] = .beingStored(password)
    run { (service) throws(KeyringError) in
      try service.store(password, withID: id)
    } then: { [entries] result in
      let error: KeyringError? = if case .failure(let error) = result { error } else { nil }
      transaction {
        entries.value[secret] = error.map(Entry.failed) ?? .stored(password)
        completion(error)
      }
    }
  }

  /// `completion` is told whether the keyring is rid of the password. A locked one is not.
  func remove(_ secret: Secret, then completion: @escaping @MainActor (Bool) -> Void) {
    guard let id = secret.id else { return }
    run { (service) throws(KeyringError) in
      try service.removePassword(withID: id)
    } then: { [entries] result in
      if case .success(let password) = result { entries.value[secret] = .removed(password) }
      completion(result == .failure(.missing) || (try? result.get()) != nil)
    }
  }

  func ifUnlocked(_ action: @escaping @MainActor () -> Void) {
    run(\.isUnlocked) { if $0 == .success(true) { action() } }
  }

  /// Blocks until all that has been typed is stored, or has failed.
  func finish() {
    service.cancelLookups()
    queue.finish()
  }

  private func run<Value: Sendable>(
    _ work: @escaping @Sendable (SecretService) throws(KeyringError) -> Value,
    then completion: @escaping @MainActor (Result<Value, KeyringError>) -> Void
  ) {
    queue.submit { [service] in
      defer { service.disconnect() }
      return Result { () throws(KeyringError) in try work(service) }
    } then: {
      if case .success(let result) = $0 { completion(result) }
    }
  }
}
