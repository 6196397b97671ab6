/// A value that cannot be used, and what would be accepted.
package struct ValueProblem: Error {
  package enum Kind: Sendable {
    /// A required key is absent, or a list or a table is too small: what is being filled in looks like this.
    case missing
    case unknownKey
    /// A rule for the names of keys refuses this one.
    case badName
    case badValue
  }

  package let path: ConfigPath
  package let kind: Kind
  package let message: any Message

  package init(at path: ConfigPath, _ message: some Message, kind: Kind = .badValue) {
    self.path = path
    self.kind = kind
    self.message = message
  }

  /// The message, with its key if that is not the one in question.
  package func text(about key: ConfigPath) -> String {
    path == key || path.isRoot ? message.text : "\(path.shown): \(message.text)"
  }
}

extension ValueProblem: Hashable {
  package static func == (left: ValueProblem, right: ValueProblem) -> Bool {
    left.path == right.path && AnyHashable(left.message) == AnyHashable(right.message)
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(path)
    hasher.combine(message)
  }
}
