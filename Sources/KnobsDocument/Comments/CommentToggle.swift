/// Turns a switch that is on whenever it is there off by commenting it out, and on by taking that mark away.
struct CommentToggle {
  let isOn: Bool
  let edit: ConfigEdit
  private let document: ConfigDocument

  /// Nil if the key is no such switch.
  init?(at path: ConfigPath, to new: ConfigValue, in document: ConfigDocument) {
    guard let word = new.string.flatMap(BooleanWord.init), !word.isDigit,
      document.isOffWhenAbsent(path, commented: document.commentedDefaults.last(where: { $0.path == path })?.value)
    else {
      return nil
    }
    isOn = word.isOn
    edit = isOn ? .set(path, new) : .remove(path)
    self.document = document
  }

  /// Nil if there is no line, if one has more than the key, or if the comment for it is there already.
  var commenting: [Splice]? {
    guard let last = document.node(at: edit.path), !keepsComment || comment == nil else { return nil }
    let statements = last.withOverridden.map { document.syntax.statement(of: $0, in: text) }
    return statements.allSatisfy(text.hasOwnLines) ? statements.map { Splice(at: $0.lowerBound, "#") } : nil
  }

  var uncommenting: Splice? {
    guard !document.has(edit.path), !keepsComment else { return nil }
    return comment.map { Splice($0.offset..<text.skippingBlanks(from: $0.offset + 1)) }
  }

  /// Where a switch has a value, only its comment may tell that it is one.
  private var keepsComment: Bool { !document.format.traits.hasOnlyBareSwitches }
  private var comment: CommentedDefault? { document.commentedDefaults.last { $0.path == edit.path } }
  private var text: SourceText { document.text }
}
