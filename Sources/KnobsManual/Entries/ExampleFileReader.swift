import KnobsDescription
import KnobsDocument

/// Finds the settings in a file that a program ships as an example, with the comments for their help.
package enum ExampleFileReader {
  /// Of a text in Markdown, the block of code with the most settings is the example.
  package static func entries(in text: String, format: ConfigFormat) -> [ManualEntry] {
    let parts = text.lines.split(omittingEmptySubsequences: false) { $0.hasPrefix("```") }
    let blocks = parts.count == 1 ? parts : stride(from: 1, to: parts.count, by: 2).map { parts[$0] }
    let candidates = blocks.map { entries(inFile: $0.joined(separator: "\n"), format: format) }
    return candidates.max { $0.count < $1.count } ?? []
  }

  private static func entries(inFile text: String, format: ConfigFormat) -> [ManualEntry] {
    guard let document = try? ConfigDocument(bytes: Array(text.utf8), format: format) else { return [] }
    let commentIndex = CommentIndex(of: document)
    let active = document.value.leafPaths().map { ($0, document.value[$0]) }
    let commented = document.commentedDefaults.map { ($0.path, Optional($0.value)) }
    return (active + commented).uniqued(by: \.0).compactMap { path, value in
      guard let key = path.lastKey, let value, value.isScalar else { return nil }
      // Some programs mark their prose with a star.
      let comment = commentIndex.notes(on: path).comment
      let lines = comment?.lines.map { $0.hasPrefix("* ") ? String($0.dropFirst(2)) : $0 }
      let help = SettingDescription.Help(wrapped: lines?.joined(separator: "\n"))
      var entry = ManualEntry(tables: [path.parent.keys], key: key, help: help?.text ?? "")
      if !CommentDescriptionSource.isHint(value.plainText) { entry.fallback = value.plainText }
      return entry
    }
  }
}
