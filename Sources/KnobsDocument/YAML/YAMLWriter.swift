/// Spells values as YAML, with the indentation that the file has elsewhere.
struct YAMLWriter {
  private var tableIndent: Int = 2
  private var listIndent: Int = 2

  init(like root: Node, in text: SourceText) {
    var (table, list): (Int?, Int?) = (nil, nil)
    func measure(_ node: Node) {
      for child in node.entries where child.layout == .block && (table == nil || list == nil) {
        let step = text.column(of: child.span.lowerBound) - text.column(of: child.entry.lowerBound)
        if node.isTable, child.isTable, step > 0 { table = table ?? step }
        if node.isTable, child.isList, step >= 0 { list = list ?? step }
        measure(child)
      }
    }
    measure(root)
    tableIndent = table ?? 2
    listIndent = list ?? tableIndent
  }

  /// A value on one line. `old` is the text that it replaces, whose quotes, case and base it follows.
  func inline(_ value: ConfigValue, like old: String = "", isInFlow: Bool = false) -> String {
    switch value {
    case .null:
      return "null"
    case .bool(let flag):
      return String(flag).cased(like: YAMLScalar.value(plain: old).bool == nil ? "" : old)
    case .number(let number):
      return YAMLScalar.spell(number, like: YAMLScalar.value(plain: old).number == nil ? "" : old)
    case .string(let text), .date(let text):
      // A bare yes is a switch to the program that reads it, and must not turn into the string "no".
      if YAMLScalar.isOldBoolean(old), YAMLScalar.isOldBoolean(text) { return text }
      // So is a bare date a date.
      if [old, text].allSatisfy({ $0.dropFirst(4).hasPrefix("-") && TOMLDate.isValid($0) }) { return text }
      if old.hasPrefix("'"), !text.unicodeScalars.contains(where: \.isControl) {
        return "'" + String(String.UnicodeScalarView(text.unicodeScalars.flatMap { $0 == "'" ? [$0, $0] : [$0] })) + "'"
      }
      return !old.hasPrefix("\"") && YAMLScalar.canBePlain(text, isInFlow: isInFlow) ? text : text.quoted()
    case .list(let items):
      return "[" + items.map { inline($0, isInFlow: true) }.joined(separator: ", ") + "]"
    case .table(let table):
      return "{" + table.map { flowPair($0.key, $0.value) }.joined(separator: ", ") + "}"
    }
  }

  func flowPair(_ key: String, _ value: ConfigValue) -> String {
    inline(.string(key), isInFlow: true) + ": " + inline(value, isInFlow: true)
  }

  /// A value in block style, without a margin. `old` is a neighbour's text, for the scalars of a list.
  func lines(_ value: ConfigValue, like old: String = "") -> [String] {
    if let table = value.table, !table.isEmpty {
      return table.flatMap { key, value in
        let name = inline(.string(key)) + ":"
        return value.isBlock ? [name] + nestedLines(value) : [name + " " + inline(value)]
      }
    }
    guard let items = value.list, !items.isEmpty else { return [inline(value, like: old)] }
    return items.flatMap { lines($0, like: old).enumerated().map { ($0 == 0 ? "- " : "  ") + $1 } }
  }

  /// A table or a list as it stands under a key.
  func nestedLines(_ value: ConfigValue) -> [String] {
    lines(value).indented(by: value.list == nil ? tableIndent : listIndent)
  }

  /// New text for a block scalar, if block style can hold it. Its header's comment and its indentation stay.
  func blockScalar(_ string: String, replacing span: Range<Int>, in text: SourceText) -> String? {
    var lines = string.lines
    let endsLine = lines.last == ""
    if endsLine { lines.removeLast() }
    let content = text.skipping(from: text.lineEnd(at: span.lowerBound), while: \.isSpace)
    let indicators = span.lowerBound..<text.skipping(from: span.lowerBound) { $0.isOne(of: "|>+-0123456789") }
    guard content < span.upperBound, !text.bytes[indicators].contains(where: \.isDigit),
      !text.indent(at: content).isEmpty,
      lines.first?.utf8.first?.isBlank == false, lines.last?.allSatisfy(\.isWhitespace) == false,
      !string.unicodeScalars.contains(where: { $0.isControl && $0 != "\n" && $0 != "\t" }),
      !endsLine || span.upperBound < text.count
    else { return nil }
    let style = text[span.lowerBound] == ">" && lines.count == 1 ? ">" : "|"
    let header = style + (endsLine ? "" : "-") + text.string(indicators.upperBound..<text.lineEnd(at: span.lowerBound))
    let margin = String(text.indent(at: content).prefix { $0 == " " })
    return ([header] + lines.map { $0.isEmpty ? "" : margin + $0 }).joined(
      separator: text.lineEnding(near: span.lowerBound))
  }
}

extension ConfigValue {
  /// Whether block style writes this on lines of its own.
  var isBlock: Bool { list?.isEmpty == false || table?.isEmpty == false }
}

extension [String] {
  func indented(by width: Int) -> [String] { map { String(repeating: " ", count: width) + $0 } }
}

extension String {
  /// This lower-case word, capitalised or in upper case if `model` is.
  func cased(like model: String) -> String {
    guard model.first?.isUppercase == true else { return self }
    return model.last?.isUppercase == true ? uppercased() : prefix(1).uppercased() + dropFirst()
  }
}
