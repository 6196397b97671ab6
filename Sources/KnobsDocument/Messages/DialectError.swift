import KnobsText

/// What is wrong with one key of a dialect.
enum DialectError: Message, Error {
  case needsASCII
  case badExpression

  var text: String {
    switch self {
    case .needsASCII: tr("this must have only ASCII characters")
    case .badExpression: tr("this is not a regular expression")
    }
  }
}
