import CLibc
import Glibc
import KnobsDocument

/// Lists of texts in one run of bytes, which can be stored as it is and searched without being decoded.
///
/// A NUL ends each text, and the byte 1 each list. Any bytes can be read as such, so a damaged cache does no harm.
final class TextColumns {
  private static let endOfColumn: UInt8 = 1

  let bytes: [UInt8]
  private var columns: [Range<Int>] = []
  /// By column, where each of its texts ends. They are found when a column is first asked for.
  private var ends: [Int: [Int]] = [:]

  /// Unless the bytes have `count` whole lists, all of them are empty.
  init(bytes: [UInt8], count: Int) {
    self.bytes = bytes
    let marks = offsets(of: Self.endOfColumn, in: 0..<bytes.count)
    if marks.count == count { columns = zip([-1] + marks, marks).map { $0 + 1..<$1 } }
  }

  convenience init(_ columns: [[String]]) {
    var bytes: [UInt8] = []
    for column in columns {
      for text in column {
        bytes += text.utf8.lazy.map { $0 > Self.endOfColumn ? $0 : 0x20 }
        bytes.append(0)
      }
      bytes.append(Self.endOfColumn)
    }
    self.init(bytes: bytes, count: columns.count)
  }

  func count(in column: Int) -> Int { ends(in: column).count }

  subscript(column: Int) -> [String] { (0..<count(in: column)).map { self[column, $0] } }

  /// Empty if there is none.
  subscript(column: Int, row: Int) -> String {
    let ends = ends(in: column)
    guard ends.indices.contains(row) else { return "" }
    return String(utf8: bytes[(row == 0 ? columns[column].lowerBound : ends[row - 1] + 1)..<ends[row]])
  }

  /// Calls `visit` with the row and the offset of each place in a column that has these bytes.
  func find(_ needle: [UInt8], in column: Int, visit: (_ row: Int, _ offset: Int) -> Void) {
    guard columns.indices.contains(column), !needle.isEmpty else { return }
    var (rest, row, ends) = (columns[column], 0, [Int]())
    while let offset = offset(in: rest, by: { memmem($0, $1, needle, needle.count) }) {
      if ends.isEmpty { ends = self.ends(in: column) }
      while row < ends.count, ends[row] < offset { row += 1 }
      visit(row, offset)
      rest = offset + 1..<rest.upperBound
    }
  }

  private func ends(in column: Int) -> [Int] {
    guard columns.indices.contains(column) else { return [] }
    let found = ends[column] ?? offsets(of: 0, in: columns[column])
    ends[column] = found
    return found
  }

  private func offsets(of byte: UInt8, in range: Range<Int>) -> [Int] {
    var found: [Int] = []
    while let next = offset(
      in: (found.last.map { $0 + 1 } ?? range.lowerBound)..<range.upperBound, by: { memchr($0, Int32(byte), $1) })
    {
      found.append(next)
    }
    return found
  }

  private func offset(in range: Range<Int>, by search: (UnsafeRawPointer, Int) -> UnsafeMutableRawPointer?) -> Int? {
    bytes.withUnsafeBytes { all in
      guard let base = all.baseAddress, !range.isEmpty else { return nil }
      return search(base + range.lowerBound, range.count).map { UnsafeRawPointer($0) - base }
    }
  }
}
