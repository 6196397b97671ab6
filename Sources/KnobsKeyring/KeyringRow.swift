/// A row for a password that is kept in the desktop's keyring.
///
/// It saves the password on Enter or when the user leaves the field, and the keyring loses it when no field has it any
/// more. The window never waits for the keyring, and showing the row opens no prompt.
public struct KeyringRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a secret of `keyring`.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, Secret>, in keyring: Keyring, description: String? = nil,
    key: String? = nil
  ) {
    var body = AnyRow(title, keyPath, help: description, isSecret: true, key: key) { field in
      let status = combine(field, keyring.entries).map(Self.status)
      field.observe(on: status) { _, secret in
        if keyring.entries.value[secret] == nil { keyring.lookUp(secret, unlocking: false) }
      }
      let password = combine(field, keyring.entries).map(
        get: { $0.first.id == nil ? $0.first.text : $0.second[$0.first]?.password ?? "" },
        set: { both, password in
          both.first = keyring.replace(both.first, by: password)
          both.second = keyring.entries.value
        })
      return .keptPassword(password, status: status)
    }
    // A command would leave a password in the file and in its history.
    body.pattern = TextPattern("^$|^\(Secret.prefix)", else: KeyringMessage.onlyInApp)
    body.attach = { store, keys in
      guard let store = store as? Store else { return }
      for key in keys { keyring.follow(key, in: store) }
    }
    self.body = body
  }

  private static func status(_ both: Pair<Secret, [Secret: Keyring.Entry]>) -> String {
    switch both.second[both.first] {
    case .failed(let error)?: error.description
    case .beingStored?: KeyringMessage.waiting.text
    default: both.first.isEmpty || both.first.id != nil ? "" : KeyringMessage.inFile.text
    }
  }
}
