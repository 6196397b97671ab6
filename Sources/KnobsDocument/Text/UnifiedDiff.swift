/// The difference between two texts in the format of `diff -u`.
package struct UnifiedDiff: CustomStringConvertible {
  private struct Line {
    let mark: Character
    let text: ArraySlice<UInt8>
    /// How many lines of each text come before it.
    let old: Int
    let new: Int
  }

  private static let context: Int = 3
  private static let changeLimit: Int = 4000

  private let name: String
  private var lines: [Line] = []

  package init(from oldText: String, to newText: String, name: String) {
    self.name = name
    let (old, new) = (Self.split(oldText), Self.split(newText))
    // The standard library's algorithm is quadratic at worst, so it only sees what lies between the common ends.
    let head = zip(old, new).prefix(while: ==).count
    let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix(while: ==).count
    var (removed, inserted): (Set<Int>, Set<Int>) = ([], [])
    let (before, after) = (Array(old[head..<old.count - tail]), Array(new[head..<new.count - tail]))
    // It is also slow on texts that have little in common, and those are shown as replaced whole.
    let isRewrite =
      before.count + after.count > Self.changeLimit && Set(before).symmetricDifference(after).count > Self.changeLimit
    if isRewrite { (removed, inserted) = (Set(head..<old.count - tail), Set(head..<new.count - tail)) }
    for change in isRewrite ? after.difference(from: after) : after.difference(from: before) {
      switch change {
      case .remove(let offset, _, _): removed.insert(head + offset)
      case .insert(let offset, _, _): inserted.insert(head + offset)
      }
    }
    var (left, right) = (0, 0)
    while left < old.count || right < new.count {
      let mark: Character = removed.contains(left) ? "-" : inserted.contains(right) ? "+" : " "
      lines.append(Line(mark: mark, text: mark == "+" ? new[right] : old[left], old: left, new: right))
      if mark != "+" { left += 1 }
      if mark != "-" { right += 1 }
    }
  }

  /// Empty when the texts are the same.
  package var description: String {
    var hunks: [Range<Int>] = []
    for index in lines.indices where lines[index].mark != " " {
      let around = max(0, index - Self.context)..<min(lines.count, index + Self.context + 1)
      let joins = hunks.last.map { $0.upperBound >= around.lowerBound } == true
      hunks.append((joins ? hunks.removeLast() : around).lowerBound..<around.upperBound)
    }
    return hunks.isEmpty ? "" : "--- \(name)\n+++ \(name)\n" + hunks.map(text).joined()
  }

  private func text(of hunk: Range<Int>) -> String {
    func extent(after before: Int, without mark: Character) -> String {
      let count = lines[hunk].count { $0.mark != mark }
      return count == 1 ? "\(before + 1)" : "\(before + min(count, 1)),\(count)"
    }
    let first = lines[hunk.lowerBound]
    return "@@ -\(extent(after: first.old, without: "+")) +\(extent(after: first.new, without: "-")) @@\n"
      + lines[hunk].map { line in
        "\(line.mark)\(String(decoding: line.text, as: UTF8.self))"
          + (line.text.last == "\n" ? "" : "\n\\ No newline at end of file\n")
      }.joined()
  }

  /// Lines with their line ends.
  private static func split(_ text: String) -> [ArraySlice<UInt8>] {
    let bytes = Array(text.utf8)
    return bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
      .map { bytes[$0.startIndex..<min($0.endIndex + 1, bytes.count)] }.filter { !$0.isEmpty }
  }
}
