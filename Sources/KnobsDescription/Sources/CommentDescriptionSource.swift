import KnobsDocument

/// The file's own comments: help from the prose, and further settings from the lines that are commented out.
package struct CommentDescriptionSource: DescriptionSource {
  package init() {}

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    guard !place.path.isRoot else { return description }
    let notes = file.commentIndex.notes(on: place.path)
    if known.help == nil { description.help = SettingDescription.Help(wrapped: notes.comment) }
    description.remark = SettingDescription.Help(wrapped: notes.remark)?.text
    guard known.keyStatus == nil, !place.isItem,
      let line = file.commentIndex.commentedDefault(at: place.path)
    else { return description }
    description.isCommentedOut = true
    if let text = line.value.string, Self.isHint(text) {
      description.hint = file.masker.masking(line.value, at: place.path).plainText
    } else if let word = line.value.string.flatMap(BooleanWord.init),
      file.document.isOffWhenAbsent(place.path, commented: line.value)
    {
      description.fallback = .init(.string(word.word(for: false)), authority: .reported)
    } else if line.value == .bool(true), file.document.isOffWhenAbsent(place.path, commented: line.value) {
      description.fallback = .init(.bool(false), authority: .reported)
    } else {
      var fallback = SettingDescription.Default(line.value, authority: .advisory)
      (fallback.isQuoted, fallback.isCommentedOut) = (line.isQuoted, true)
      description.fallback = fallback
    }
    return description
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    guard !table.variant.isEnforced else { return description }
    let present = table.value?.table?.keys ?? []
    description.inFile = file.commentIndex.keys(in: table.path, with: present)
    return description
  }

  /// `<a path>` and `auto (the terminal's)` talk about a value rather than being one.
  package nonisolated static func isHint(_ text: String) -> Bool {
    if text.hasPrefix("<"), text.hasSuffix(">") { return true }
    return text.contains(" (") && text.hasSuffix(")")
  }
}
