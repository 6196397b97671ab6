import KnobsGLib

/// How a reader takes the text of a value: its quotes, its escapes, and the comment behind it.
///
/// ``QuotedValueReader`` reads by it and ``QuotedValueWriter`` writes. docs/dialects.md explains each key.
struct Quoting: Decodable, Sendable {
  /// Where a quote is syntax, and not text.
  enum Placement: String, Codable, CaseIterable {
    /// Quoted and bare pieces join.
    case anywhere
    /// At the start. Only a comment may follow the closing quote.
    case start
    /// The same, but a value that has more is bare text.
    case optional
    /// Anywhere, but a value that is not one quoted string is an expression, and stays as it is written.
    case whole
    /// As the first and the last character of the line, which then has no comment.
    case line
    /// As the first and the last character, once the comment is cut off.
    case ends
    /// The same, but no comment starts between two quotes.
    case outermost
    /// The same, but no comment starts before the last quote of the line.
    case last
  }

  /// What must stand beside a mark for it to start a comment.
  enum CommentStart: String, Codable, CaseIterable {
    case anywhere
    case afterBlank = "after blank"
    case betweenBlanks = "between blanks"
  }

  /// What becomes of blanks outside quotes.
  enum Blanks: String, Codable, CaseIterable {
    /// Those at the end are not part of the value.
    case trimmed
    case kept
    /// Of several, only the first counts.
    case collapsed
    /// The first ends the value.
    case end
  }

  var placement: Placement = .anywhere
  var comments: ByteSet = ""
  var commentStart: CommentStart = .anywhere
  var blanks: Blanks = .trimmed
  var bare: QuoteStyle = QuoteStyle()
  var quotes: [QuoteStyle] = []

  /// The characters that end a bare word, and those after which braces belong to it, as in `${name}`.
  var terminators: ByteSet = ""
  var beforeBraces: ByteSet = ""

  /// A value that is the reader's own syntax, and is read and written as it stands.
  var verbatim: PCREPattern?

  /// What the reader acts on, such as a variable. In new text it is escaped, unless the old value had it live.
  var expansion: PCREPattern?
  var expandsNewText: Bool = false
  /// Whether the user has to say what is meant, since the text is as likely to be live as not.
  var asksToExpand: Bool = false
  /// What the user has said of the text that is being written.
  var chosenExpansion: Expansion?

  /// Other characters are written as escapes.
  var isASCII: Bool = false

  private enum CodingKeys: String, CodingKey {
    case placement, comments, blanks, bare, quotes, terminators, verbatim, expansion
    case commentStart = "comment_start"
    case beforeBraces = "before_braces"
    case expandsNewText = "expands_new_text"
    case asksToExpand = "asks_to_expand"
    case isASCII = "ascii"
  }

  func quote(startingWith byte: UInt8?) -> QuoteStyle? {
    quotes.first { $0.mark.contains(byte) }
  }

  func startsComment(at offset: Int, in text: SourceText) -> Bool {
    guard comments.contains(text[offset]) else { return false }
    return switch commentStart {
    case .anywhere: true
    case .afterBlank: text[offset - 1]?.isBlank == true
    case .betweenBlanks: text[offset - 1]?.isBlank == true && text[offset + 1]?.isBlank == true
    }
  }
}

/// How text is written between one kind of quote, or without any.
struct QuoteStyle: Decodable, Sendable {
  /// What a backslash means before a character that is not among the escapes.
  enum OtherEscape: String, Codable, CaseIterable {
    /// Both stay.
    case kept
    /// The character stands for itself.
    case literal
    /// Both go.
    case removed
    case invalid
  }

  /// What a backslash at the end of a line does.
  enum Joining: String, Codable, CaseIterable {
    case nothing
    case lines
    /// Before a carriage return it only ends the value.
    case lineFeeds = "line feeds"
    case linesWithoutIndent = "lines without indent"
  }

  var mark: ByteSet = ""

  /// Letters mean what they do in C. `s` is a space, `0` any octal number, and `X` a `\x` of UTF-16 of any length.
  var escapes: ByteSet = ""
  var otherEscapes: OtherEscape = .kept

  /// The characters that stand for themselves when they are written twice: anywhere, and only at the start.
  var doubled: ByteSet = ""
  var doubledAtStart: ByteSet = ""
  var joins: Joining = .nothing
  var isMultiline: Bool = false

  /// The mark stands around the number of bytes that follow it, as in `%3%a"b`.
  var isCounted: Bool = false

  /// A backslash before the last quote of a line is text, as at the end of a Windows path.
  var keepsFinalBackslash: Bool = false

  /// Nothing is expanded in it.
  var isLiteral: Bool = false

  /// It is written only in place of a value that has it.
  var isOnlyKept: Bool = false

  /// The places at which a character needs a backslash, although it does not elsewhere.
  var escaped: PCREPattern?

  /// The texts that it is not used for, although they would seem to read back.
  var exceptions: PCREPattern?

  private enum CodingKeys: String, CodingKey {
    case mark, escapes, doubled, joins, escaped
    case otherEscapes = "other_escapes"
    case doubledAtStart = "doubled_at_start"
    case isMultiline = "multiline"
    case isCounted = "counted"
    case keepsFinalBackslash = "final_backslash"
    case isLiteral = "literal"
    case isOnlyKept = "only_kept"
    case exceptions = "never"
  }

  var hasEscapes: Bool { !escapes.isEmpty || otherEscapes != .kept }
}
