import KnobsDocument
import KnobsGLib

/// The names that a check is run for, where a program uses only the blocks of the name that it is given, as ssh does.
struct CheckedBlockNames {
  /// No block is expected to have it, so it gets what is set for all.
  static let other: String = "knobs"
  /// Each costs a run over the whole file.
  static let limit: Int = 50

  private var blocks: [(line: Int, names: [String])] = []

  /// The first group of `header` has the names or the patterns of a block.
  init(in bytes: [UInt8], header: PCREPattern) {
    for (index, line) in bytes.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
      guard let match = header.first(in: String(decoding: line, as: UTF8.self)) else { continue }
      let patterns = match[1].split { $0.isWhitespace || $0 == "," }.filter { !$0.hasPrefix("!") }
      blocks.append(
        (
          index + 1,
          patterns.map { $0.filter { $0 != "\"" }.replacing("*", with: Self.other).replacing("?", with: "0") }
        ))
    }
  }

  /// One name of each block.
  var all: [String] { blocks.compactMap(\.names.first).uniqued() }

  /// Those of the blocks that have these lines.
  func names(around lines: [Int]) -> [String] {
    lines.flatMap { line in blocks.last { $0.line <= line }?.names ?? [] }.uniqued()
  }
}
