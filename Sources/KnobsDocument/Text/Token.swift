/// A word or a value that has been scanned: what it stands for, without quotes and escapes, and where it is written.
struct Token {
  var text: String
  var span: Range<Int>
}

extension SourceText {
  /// A token that stands for just what is written.
  func token(_ span: Range<Int>) -> Token { Token(text: string(span), span: span) }
}
