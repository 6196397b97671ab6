/// A file's lines as they are shown: without their secrets, with what has changed, and with the key of each.
///
/// Lines are counted from 0, and are the file's own even where a secret takes several.
package final class SourceListing: Sendable {
  package enum Change: Sendable {
    case added, changed
    /// Lines are gone from above this one, or from below if it is the last.
    case removed
  }

  /// More of one line than this many bytes would take long to lay out, and nobody could read it.
  private static let lineLimit: Int = 2000

  package let lines: [String]
  package let changes: [Int: Change]
  package let keys: LineKeyIndex

  /// Lists `bytes` with the `typed` edit made, and compares them with the `original`.
  package init(of bytes: [UInt8], typed: ConfigEdit?, since original: [UInt8], masker: SecretMasker) {
    var document = masker.document(of: bytes)
    if let typed { try? document?.apply(typed) }
    let masked = MaskedText(of: bytes, as: document, by: masker)
    let (text, spans) = (masked.text, masked.text.lineSpans)
    lines = spans.map { Self.shown(masked.shown($0).bytes) }
    changes = Self.changes(from: SourceText(decodingIfPossible: original), to: spans.map { text.bytes[$0] })
    keys = document.map { LineKeyIndex(of: $0, lines: spans) } ?? LineKeyIndex()
  }

  private static func shown(_ bytes: [UInt8]) -> String {
    let end = bytes.indices.dropFirst(lineLimit).first { !bytes[$0].isContinuation } ?? bytes.count
    let line = String(utf8: bytes[..<end]).escapingControls(except: "\t")
    return end < bytes.count ? line + " …" : line
  }

  private static func changes(from original: SourceText, to new: [ArraySlice<UInt8>]) -> [Int: Change] {
    let old = original.lineSpans.map { original.bytes[$0] }
    var changes: [Int: Change] = [:]
    for hunk in Hunk.all(fromLines: old, to: new) {
      for line in hunk.new { changes[line] = hunk.old.isEmpty ? .added : .changed }
      let next = max(0, min(hunk.new.lowerBound, new.count - 1))
      if hunk.new.isEmpty, changes[next] == nil { changes[next] = .removed }
    }
    return changes
  }
}

extension SourceListing: Equatable {
  package static func == (left: SourceListing, right: SourceListing) -> Bool { left === right }
}
