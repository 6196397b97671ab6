/// Tells whether a file's reader expands the signs in a value, or takes them for text.
package struct ExpansionFinder {
  private let document: ConfigDocument

  package init(in document: ConfigDocument) {
    self.document = document
  }

  /// Nil where that makes no difference. One live item makes a list live.
  package func expansion(at path: ConfigPath) -> Expansion? {
    guard document.format.expands else { return nil }
    let parts = document.value[path]?.list?.indices.map { path.appending(.index($0)) } ?? [path]
    let all = parts.compactMap { document.expansion(at: $0) ?? expansionByWriting(at: $0) }
    return all.contains(.expanded) ? .expanded : all.first
  }

  /// For a format that does not say: it is text if writing it as that changes nothing.
  private func expansionByWriting(at path: ConfigPath) -> Expansion? {
    guard let value = document.value[path], value.string?.holds(anyOf: "$`~") == true else { return nil }
    let texts = [Expansion.literal, .expanded].map { expansion in
      var copy = document
      return (try? copy.apply([.write(path, value, WriteOptions(expansion: expansion))])).map { copy.bytes }
    }
    return texts[0] == texts[1] ? nil : texts[0] == document.bytes ? .literal : .expanded
  }
}
