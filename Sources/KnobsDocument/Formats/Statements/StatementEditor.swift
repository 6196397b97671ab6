/// Adds, removes and moves the statements of a grammar with blocks in braces, in the layout of their neighbours.
///
/// A statement's range has its key, its value or block, and the sign that ends it.
struct StatementEditor {
  let text: SourceText
  let commentMarks: [String]

  /// Puts lines together to stand beside another statement. Nil where each statement needs a line of its own.
  var joining: (([String]) -> String)? = { $0.map { $0.drop(while: \.isWhitespace) }.joined(separator: " ") }

  /// One level of indent, as the first indented one of some statements has it.
  func indentUnit(among statements: some Sequence<Range<Int>>) -> String {
    let indents = statements.lazy.filter { text.startsLine($0.lowerBound) }.map { text.indent(at: $0.lowerBound) }
    return indents.first { !$0.isEmpty } ?? "    "
  }

  func insertion(of lines: [String], after statement: Range<Int>) -> Splice {
    let indent = text.indent(at: statement.lowerBound)
    guard hasOwnLines(statement) else {
      return Splice(at: statement.upperBound, beside(lines, under: indent, at: statement.upperBound))
    }
    let gap = lines.count > 1 && lines.last?.hasPrefix("}") == true ? [""] : []
    return text.insertSetting(gap + lines.map { indent + $0 }, below: statement.upperBound)
  }

  func insertion(of lines: [String], before statement: Range<Int>) -> Splice {
    let start = statement.lowerBound
    let indent = text.indent(at: start)
    guard text.startsLine(start) else {
      let end = joining == nil ? text.lineEnding(near: start) + indent : " "
      return Splice(at: start, beside(lines, under: indent, at: start).trimmingPrefix(" ") + end)
    }
    return text.insertLines(lines.map { indent + $0 }, at: text.startOfComments(above: start, marks: commentMarks))
  }

  /// Above all else in a block. `braces` starts at its opening one.
  func insertion(of lines: [String], atTopOf braces: Range<Int>, unit: String) -> Splice {
    let open = braces.lowerBound
    let margin = text.indent(at: open)
    guard !endsLine(open + 1) else { return text.insertLines(lines.map { margin + unit + $0 }, below: open) }
    let isTight = text[open + 1]?.isBlank == false
    let end = joining == nil ? text.lineEnding(near: open) + margin : isTight ? " " : ""
    return Splice(at: open + 1, beside(lines, under: margin + unit, at: open) + end)
  }

  func removal(of statements: [Range<Int>]) -> [Splice] {
    let lines = statements.filter(hasOwnLines).map { span in
      // A block goes with the empty line above it.
      let start = text.lineStart(at: span.lowerBound)
      guard text.bytes[span].suffix(2).contains(where: { $0 == "}" }), start > 0 else { return span }
      let above = text.previousLine(before: start)
      return text.isBlankLine(at: above) ? above..<span.upperBound : span
    }
    let parts = statements.filter { !hasOwnLines($0) }.map { span in
      guard text.startsLine(span.lowerBound) else { return Splice(text.withBlanksBefore(span)) }
      return Splice(span.lowerBound..<text.skippingBlanks(from: span.upperBound))
    }
    return text.removeLines(lines) + parts
  }

  /// Where each has its own lines, the comments above and behind it go along.
  func move(_ statements: [Range<Int>], from source: Int, to destination: Int) -> [Splice] {
    guard statements.allSatisfy(hasOwnLines) else { return text.rotate(statements, from: source, to: destination) }
    let slots = statements.map { span in
      text.startOfComments(above: span.lowerBound, marks: commentMarks)..<text.lineEnd(at: span.upperBound)
    }
    return text.rotate(slots, from: source, to: destination)
  }

  /// The same for the members of a table or a list, if each is one statement.
  func move(in container: Node, from source: Int, to destination: Int) -> [Splice] {
    let statements = container.children.compactMap(\.statements.first)
    return statements.count == container.childCount ? move(statements, from: source, to: destination) : []
  }

  private func hasOwnLines(_ statement: Range<Int>) -> Bool {
    text.startsLine(statement.lowerBound) && endsLine(statement.upperBound)
  }

  private func endsLine(_ offset: Int) -> Bool {
    text.endOfLine(pastCommentsFrom: offset, marks: commentMarks) != nil
  }

  /// Lines for a place in the middle of another.
  private func beside(_ lines: [String], under margin: String, at offset: Int) -> String {
    joining.map { " " + $0(lines) } ?? lines.map { text.lineEnding(near: offset) + margin + $0 }.joined()
  }
}

extension EditSite {
  /// Adds lines after the last statement of this table, which has braces or is the whole file.
  func appending(_ lines: [String], by editor: StatementEditor) -> Splice {
    if let last = node.lastInnerStatement(isRoot: path.isRoot) { return editor.insertion(of: lines, after: last) }
    guard !node.span.isEmpty else { return text.insertLines(lines, at: text.count) }
    return editor.insertion(of: lines, atTopOf: node.span, unit: indentUnit(by: editor))
  }

  /// Adds lines to this list of statements, as its item `index`.
  func inserting(_ lines: [String], at index: Int, by editor: StatementEditor) -> Splice? {
    guard index < node.childCount else {
      return node.lastChild?.lastStatement.map { editor.insertion(of: lines, after: $0) }
    }
    return node.child(at: index).statements.first.map { editor.insertion(of: lines, before: $0) }
  }

  /// Gives a key that may be repeated new values where it stands. Its last statement takes the first of them.
  ///
  /// Nil unless the old and the new ones are all plain values.
  func replacingRepetitions(
    with value: ConfigValue, by editor: StatementEditor, respell: (Node, String) throws(DocumentError) -> Splice,
    lines: (Node, ConfigValue) throws(DocumentError) -> [String]
  ) throws(DocumentError) -> [Splice]? {
    let items = value.list ?? [value]
    guard let last = repetitions.last, let statement = last.statements.first, let first = items.first?.string,
      repetitions.allSatisfy({ $0.scalar != nil })
    else { return nil }
    var splices = editor.removal(of: repetitions.dropLast().flatMap(\.statements))
    if last.scalar != .string(first) { splices.append(try respell(last, first)) }
    guard items.count > 1 else { return splices }
    return splices + [editor.insertion(of: try lines(last, .list(Array(items.dropFirst()))), after: statement)]
  }

  func indentUnit(by editor: StatementEditor) -> String {
    editor.indentUnit(among: root.innerChildren.lazy.flatMap(\.allStatements))
  }
}
