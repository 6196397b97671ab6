import KnobsDocument
import KnobsGLib

/// A file's text as its check gets it: without the lines that the program would run, look up or write by.
///
/// A line is left out whole, with those that backslashes join to it and any block that it opens or closes, since what
/// remains of one could mean anything. Every line keeps its number.
struct TextForCheck {
  private static let passLimit: Int = 10

  private let original: [String]
  private var lines: [String]
  /// The file's own bytes, whatever their encoding, where nothing is ever left out.
  private let unchanged: [UInt8]?
  /// The lines that include a file of which nothing is left out.
  private var wholeIncludes: Set<Int> = []

  /// Nil if the patterns cannot be trusted to have seen all: in UTF-16, or where they give up.
  init?(_ bytes: [UInt8], for check: CheckRules) {
    guard check.rewrites.isEmpty || !bytes.contains(0) else { return nil }
    original = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map {
      String(decoding: $0, as: UTF8.self)
    }
    lines = original
    unchanged = check.rewrites.isEmpty ? bytes : nil
    for rewrite in check.rewrites where !rewrite.new.isEmpty {
      guard replace(rewrite.old, by: rewrite.new) else { return nil }
    }
    // Without a line, those around it may read differently.
    for _ in 0..<Self.passLimit {
      let before = lines
      for rewrite in check.rewrites where rewrite.new.isEmpty {
        guard leaveOut(rewrite.old) else { return nil }
      }
      if lines == before { return }
    }
    return nil
  }

  var bytes: [UInt8] { unchanged ?? Array(text.utf8) }

  /// The numbers of the lines that are left out, but for comments.
  var omittedLines: [Int] {
    original.indices.filter { index in
      lines[index] != original[index] && !wholeIncludes.contains(index) && !Self.isComment(original[index])
    }
    .map { $0 + 1 }
  }

  /// Puts back each include that was left out, if `redirect` can lead it to safe copies. The groups are the path
  /// and what stands before and after it.
  mutating func restoreIncludes(matching pattern: PCREPattern, redirect: (String) -> (path: String, isWhole: Bool)?) {
    for index in original.indices where lines[index].isEmpty {
      guard let match = pattern.first(in: original[index]), let copies = redirect(match[2]) else { continue }
      lines[index] = match[1] + copies.path + match[3]
      if copies.isWhole { wholeIncludes.insert(index) }
    }
  }

  private static func isComment(_ line: String) -> Bool {
    line.utf8.first { !$0.isSpace }?.isOne(of: "#;") != false
  }

  private var text: String { lines.joined(separator: "\n") }

  private mutating func replace(_ pattern: PCREPattern, by new: String) -> Bool {
    let replaced = pattern.replacing(in: text) { match in
      new + String(repeating: "\n", count: match[0].utf8.count { $0 == 0x0A })
    }
    let parts = replaced?.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
    guard let parts, parts.count >= lines.count else { return false }
    lines = parts.map { String(decoding: $0, as: UTF8.self) }
    return true
  }

  private mutating func leaveOut(_ pattern: PCREPattern) -> Bool {
    guard let spans = pattern.lineSpans(in: text) else { return false }
    let blocks = spans.isEmpty ? [:] : blocksByLine()
    for span in spans where !lines[span].allSatisfy(\.isEmpty) {
      var (first, last) = (span.lowerBound, span.upperBound)
      for block in span.compactMap({ blocks[$0] }) {
        (first, last) = (min(first, block.lowerBound), max(last, block.upperBound))
      }
      while first > 0, isContinued(first - 1) { first -= 1 }
      while last < lines.count - 1, isContinued(last) { last += 1 }
      for index in first...last { lines[index] = "" }
    }
    return true
  }

  /// For each line with a brace, the lines from the first to the last of their partners.
  private func blocksByLine() -> [Int: ClosedRange<Int>] {
    var blocks: [Int: ClosedRange<Int>] = [:]
    var open: [Int] = []
    for (index, line) in lines.enumerated() where !Self.isComment(line) {
      for byte in line.utf8 {
        if byte == UInt8(ascii: "{") { open.append(index) }
        guard byte == UInt8(ascii: "}"), let start = open.popLast() else { continue }
        blocks[start] = (blocks[start]?.lowerBound ?? start)...index
        blocks[index] = start...index
      }
    }
    return blocks
  }

  private func isContinued(_ index: Int) -> Bool {
    lines[index].utf8.last { !$0.isSpace } == UInt8(ascii: "\\")
  }
}
