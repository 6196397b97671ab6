/// A place in a file, counted from 1. Columns count characters.
package struct SourceLocation: Hashable, Sendable {
  package let line: Int
  package let column: Int

  static let start: SourceLocation = SourceLocation(line: 1, column: 1)

  package init(line: Int, column: Int) {
    self.line = line
    self.column = column
  }
}

/// Why a file cannot be read, or an edit cannot be made.
package struct DocumentError: Error, Hashable, CustomStringConvertible {
  package enum Reason: Message {
    case text(ParseError)
    case edit(EditError)

    package var doubt: Doubt? { if case .edit(.doubt(let doubt)) = self { doubt } else { nil } }

    package var text: String {
      switch self {
      case .text(let cause): cause.text
      case .edit(let cause): cause.text
      }
    }
  }

  package private(set) var reason: Reason
  package private(set) var location: SourceLocation?

  /// The key of the edit that cannot be made.
  package private(set) var path: ConfigPath?

  init(_ cause: ParseError, at location: SourceLocation? = nil) {
    reason = .text(cause)
    self.location = location
  }

  init(_ cause: EditError, at location: SourceLocation? = nil) {
    reason = .edit(cause)
    self.location = location
  }

  /// What the user may overrule, if that is the cause.
  package var doubt: Doubt? { reason.doubt }

  /// This error, at `place` unless it has a place already.
  package func located(at place: @autoclosure () -> SourceLocation) -> DocumentError {
    var error = self
    error.location = location ?? place()
    return error
  }

  /// This error, about `key` unless it is about one already. It then does not quote a secret.
  package func about(_ key: ConfigPath) -> DocumentError {
    var error = self
    error.path = path ?? key
    if case .edit(.beyond(let kind, .text(let text))) = reason {
      let shown = SecretMasker.byNames.masking(.string(text), at: key)
      error.reason = .edit(.beyond(kind, .text(shown.plainText)))
    }
    return error
  }

  package var description: String {
    guard let location else { return reason.text }
    return "\(location.line):\(location.column): \(reason.text)"
  }
}
