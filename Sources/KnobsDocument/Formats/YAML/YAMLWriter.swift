import KnobsText

/// Spells values as YAML, with the indentation that the file has elsewhere.
struct YAMLWriter {
  private var tableIndent: Int = 2
  private var listIndent: Int = 2

  /// A text that starts with one of these is written as a tagged value.
  var tags: Set<String>

  init(for value: ConfigValue, at site: EditSite) {
    tags = TaggedText.knownTags(for: value, in: site)
    let (root, text) = (site.root, site.text)
    var table: Int?
    var list: Int?
    func measure(_ node: Node) {
      for child in node.notableEntries where child.layout == .block {
        guard table == nil || list == nil else { return }
        let keyColumn = text.column(of: child.entry.lowerBound)
        let step = text.column(of: child.span.lowerBound) - keyColumn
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
    let former = YAMLScalar.value(plain: old)
    switch value {
    case .null:
      return "null"
    case .bool(let flag):
      return String(flag).cased(like: former.bool == nil ? "" : old)
    case .number(let number):
      return YAMLScalar.spell(number, like: former.number == nil ? "" : old)
    case .string(let text), .date(let text):
      guard let typed = TaggedText(text), tags.contains(typed.tag) else {
        return string(text, like: old, isInFlow: isInFlow)
      }
      guard !typed.content.isEmpty else { return typed.tag + (isInFlow ? " \"\"" : "") }
      let content = typed.value.string.map { string($0, like: "", isInFlow: isInFlow) }
      return typed.tag + " " + (content ?? typed.content)
    case .list(let items):
      return "[" + items.map { inline($0, isInFlow: true) }.joined(separator: ", ") + "]"
    case .table(let table):
      return "{" + table.map(flowPair).joined(separator: ", ") + "}"
    }
  }

  private func string(_ text: String, like old: String, isInFlow: Bool) -> String {
    // A bare yes is a switch to the program that reads it, and must not turn into the string "no". So is a date a date.
    if [old, text].allSatisfy(YAMLScalar.isOldBoolean) { return text }
    if [old, text].allSatisfy(Self.isDate) { return text }
    if old.hasPrefix("'"), !text.hasControls() {
      let doubled = text.unicodeScalars.flatMap { $0 == "'" ? [$0, $0] : [$0] }
      return "'\(String(String.UnicodeScalarView(doubled)))'"
    }
    if old.hasPrefix("\"") { return text.quoted() }
    return YAMLScalar.canBePlain(text, isInFlow: isInFlow) ? text : text.quoted()
  }

  private static func isDate(_ text: String) -> Bool {
    text.dropFirst(4).hasPrefix("-") && DateTimeFields.isValid(text)
  }

  func flowPair(_ key: String, _ value: ConfigValue) -> String {
    string(key, like: "", isInFlow: true) + ": " + inline(value, isInFlow: true)
  }

  /// A value in block style, without a margin. `old` is a neighbour's text, for the scalars of a list.
  func lines(_ value: ConfigValue, like old: String = "") -> [String] {
    if let table = value.table, !table.isEmpty {
      return table.flatMap { key, value in
        let name = string(key, like: "", isInFlow: false) + ":"
        return value.isBlock ? [name] + nestedLines(value) : [name + " " + inline(value)]
      }
    }
    guard let items = value.list, !items.isEmpty else { return [inline(value, like: old)] }
    return items.flatMap { item in
      lines(item, like: old).enumerated().map { ($0 == 0 ? "- " : "  ") + $1 }
    }
  }

  /// A table or a list as it stands under a key.
  func nestedLines(_ value: ConfigValue) -> [String] {
    lines(value).indented(by: value.list == nil ? tableIndent : listIndent)
  }

}

extension ConfigValue {
  /// Whether block style writes this on lines of its own.
  var isBlock: Bool { list?.isEmpty == false || table?.isEmpty == false }
}

extension [String] {
  func indented(by width: Int) -> [String] { map { String(repeating: " ", count: width) + $0 } }
}
