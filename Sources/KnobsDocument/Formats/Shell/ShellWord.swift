/// One word as bash reads it.
struct ShellWord {
  var span: Range<Int>

  /// Without its quotes and escapes. What is live stays as it is written.
  var bytes: [UInt8] = []
  /// Each `~`, variable and command that a shell replaces in it. `${NAME}` counts as `$NAME`.
  var expansions: [String] = []
  /// Whether it has a `*`, `?`, `[…]` or `{…}` outside quotes.
  var hasPattern: Bool = false

  /// Whether it has text that would be live if it were not quoted or escaped.
  var hidesExpansion: Bool = false

  var text: String { String(utf8: bytes) }
  /// Whether it has a variable or a command.
  var expands: Bool { expansions.contains { $0 != "~" } }

  func isBare(in source: SourceText) -> Bool {
    source.bytes[span].elementsEqual(bytes)
  }

  /// Whether its value depends on that of a variable.
  func uses(_ name: String) -> Bool {
    expansions.contains { expansion in
      expansion.utf8.split { !$0.isInVariableName }.contains { $0.elementsEqual(name.utf8) }
    }
  }
}

extension UInt8 {
  var isInVariableName: Bool { isLetter || isDigit || self == "_" }
}

extension SourceText {
  /// Whether a shell would expand a variable in the value at `span`.
  func value(at span: Range<Int>, uses name: String) -> Bool {
    let spelling = string(span)
    return spelling.holds(bytesOf: name) && ShellWordScanner.words(in: spelling).contains { $0.uses(name) }
  }
}
