import KnobsDocument
import KnobsGLib

/// A help as the part that always shows, and the rest.
package struct FoldedText {
  private static let length: Int = 150
  /// Folding a text that is only a little too long would hide less than the link takes.
  private static let tolerance: Int = 40
  private static let fullLength: Int = 20_000

  /// The full stop of a sentence, and not that of an abbreviation or one inside brackets.
  private static let sentenceEnd: PCREPattern =
    #"(?i)\([^()]*\)?(*SKIP)(*FAIL)|(?<!\b[a-z]|\betc|\bcf|\bvs|\bresp|\bincl|\bapprox|\beg|\bie|\.)\.(?= )"#
  private static let abbreviationAtEnd: PCREPattern = #"(?i)[\s(,]+(?:e\.?g|i\.?e|cf|vs)\.?[,:]?\z"#

  /// At most two lines.
  package let start: String
  /// Nil if the text is short enough as it is.
  let rest: String?

  package init(_ text: String) {
    let head = text.prefix(Self.length + Self.tolerance)
    let lines = head.split(separator: "\n", maxSplits: 2)
    guard head.endIndex < text.endIndex || lines.count > 2, let first = lines.first else {
      (start, rest) = (text, nil)
      return
    }
    // A manual's first paragraph says what the setting is for.
    let endsParagraph = lines.count == 1 || head[first.endIndex...].hasPrefix("\n\n")
    var shown = text[..<(endsParagraph ? first : lines[1]).endIndex]
    var ending = ""
    if shown.count > Self.length {
      let cut = shown.prefix(Self.length)
      let stop = Self.sentenceEnd.all(in: String(cut)).last?.bytes.upperBound ?? 0
      let end = stop > Self.tolerance ? cut.utf8.index(cut.startIndex, offsetBy: stop) : cut.lastIndex(of: " ")
      (shown, ending) = (cut[..<(end ?? cut.endIndex)], stop > Self.tolerance ? "" : "…")
    }
    if let dangling = Self.abbreviationAtEnd.first(in: String(shown)) {
      (shown, ending) = (shown[..<shown.utf8.index(shown.startIndex, offsetBy: dangling.bytes.lowerBound)], "…")
    }
    start = shown + ending
    rest = String(text[shown.endIndex...].drop(while: \.isWhitespace).prefix(Self.fullLength))
  }

  /// Whether the part that shows says what the default is, in one of its spellings.
  func names(default spellings: [String]) -> Bool {
    let text = start.lowercased()
    let sentences = text.split(separator: ". ").filter { $0.contains("default") }
    return sentences.contains { sentence in
      let words = sentence.split { $0.isWhitespace || "\"'“”‘’`(),;".contains($0) }.map {
        $0.hasSuffix(".") ? $0.dropLast() : $0
      }
      return spellings.contains {
        $0.contains(" ") ? sentence.contains($0.lowercased()) : words.contains($0.lowercased()[...])
      }
    }
  }
}
