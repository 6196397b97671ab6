/// Turns a switch that is on whenever it is there off by commenting it out, and on by taking that mark away.
struct CommentToggle {
  let isOn: Bool
  let edit: ConfigEdit
  private let document: ConfigDocument

  /// Nil if the key is no such switch.
  init?(at path: ConfigPath, to new: ConfigValue, in document: ConfigDocument) {
    let spelled = document.format.traits.isTextual ? new.string : new.bool.map(String.init)
    guard let word = spelled.flatMap(BooleanWord.init), !word.isDigit,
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
    let marks = document.syntax.commentMarks
    let haveOwnLines = statements.allSatisfy {
      text.startsLine($0.lowerBound) && text.endOfLine(pastCommentsFrom: $0.upperBound, marks: marks) != nil
    }
    return haveOwnLines ? statements.map { Splice(at: $0.lowerBound, marks[0] == "//" ? "// " : marks[0]) } : nil
  }

  var uncommenting: Splice? {
    guard !document.has(edit.path), !keepsComment else { return nil }
    guard let start = comment?.offset, let mark = text.mark(among: document.syntax.commentMarks, at: start) else {
      return nil
    }
    return Splice(start..<text.skippingBlanks(from: start + mark.utf8.count))
  }

  /// Where a switch has a value, only its comment may tell that it is one.
  private var keepsComment: Bool { !document.format.traits.hasOnlyBareSwitches }
  private var comment: CommentedDefault? { document.commentedDefaults.last { $0.path == edit.path } }
  private var text: SourceText { document.text }
}
