/// One word as bash reads it.
struct ShellWord {
  /// What a shell acts on, rather than taking it as text.
  enum Expansion {
    /// `$name`, `${…}`, `$(…)` and `$((…))`
    case dollar
    case backticks
    case tilde
    /// `*`, `?`, `[…]` and `{…}`
    case pattern
  }

  var span: Range<Int>

  /// Without its quotes and escapes. What is live stays as it is written.
  var bytes: [UInt8] = []
  var live: Set<Expansion> = []

  /// Whether it has text that would be live if it were not quoted or escaped.
  var hidesExpansion: Bool = false

  var text: String { String(utf8: bytes) }
  var expands: Bool { !live.isDisjoint(with: [.dollar, .backticks]) }

  func isBare(in source: SourceText) -> Bool {
    source.bytes[span].elementsEqual(bytes)
  }
}
