/// Spells nodes and values of KDL 1.
struct KDLWriter {
  let dialect: KDLDialect
  /// One level of indent.
  let unit: String

  /// Lines as one, in which each node needs its semicolon.
  static func joining(_ lines: [String]) -> String {
    lines.map { $0.drop(while: \.isWhitespace) + ($0.hasSuffix("{") ? "" : ";") }.joined(separator: " ")
  }

  static func name(_ key: String) -> String { key.isBareInKDL ? key : string(key) }

  /// A raw string stays one, if it can.
  static func spell(_ value: ConfigValue, like old: String = "") -> String {
    if let number = value.number { return NumberStyle.spell(number, like: old) }
    guard let text = value.string else { return value.plainText }
    guard old.hasPrefix("r"), !text.hasControls() else { return string(text) }
    var marks = String(old.dropFirst().prefix { $0 == "#" })
    while text.holds(bytesOf: "\"" + marks) { marks += "#" }
    return "r\(marks)\"\(text)\"\(marks)"
  }

  /// The nodes for the value of the key at `path`.
  func lines(_ value: ConfigValue, at path: ConfigPath) throws(DocumentError) -> [String] {
    if let items = value.list, dialect.isListOfNodes(path) || !items.allSatisfy(\.isScalar) {
      var lines: [String] = []
      for item in items { lines += try node(item, at: path) }
      return lines
    }
    guard let blocks = value.table, dialect.isNamedBlock(path) else { return try node(value, at: path) }
    var lines: [String] = []
    for (title, body) in blocks { lines += try block(body, at: path.appending(.key(title))) }
    return lines
  }

  /// One node, with the last key of `path` for its name.
  func node(_ value: ConfigValue, at path: ConfigPath) throws(DocumentError) -> [String] {
    let name = Self.name(path.keys.last?.withoutBrackets ?? "")
    if let table = value.table { return try node(headed: name, table, at: path) }
    return [value == .bool(true) && dialect.isBareSwitch(path) ? name : name + " " + (try arguments(value))]
  }

  /// A node with the last key of `path` for its arguments, and the key before that for its name.
  func block(_ body: ConfigValue, at path: ConfigPath) throws(DocumentError) -> [String] {
    let (name, title) = (path.keys.dropLast().last?.withoutBrackets ?? "", path.keys.last ?? "")
    guard let table = body.table else { throw dialect.refusal(.header("\(name) \(title)")) }
    var scanner = KDLScanner(SourceText("k " + title))
    let areSeveral = ((try? scanner.document())?.first?.arguments.count ?? 0) > 1
    return try node(headed: Self.name(name) + " " + (areSeveral ? title : Self.string(title)), table, at: path)
  }

  func property(_ key: String, _ value: ConfigValue) -> String { Self.name(key) + "=" + Self.spell(value) }

  func arguments(_ value: ConfigValue) throws(DocumentError) -> String {
    let items = value.list ?? [value]
    guard !items.isEmpty, items.allSatisfy(\.isScalar) else { throw dialect.refusal(.nestedList) }
    return items.map { Self.spell($0) }.joined(separator: " ")
  }

  private func node(headed head: String, _ table: ConfigTable, at path: ConfigPath) throws(DocumentError) -> [String] {
    var (words, body) = ([head], [String]())
    for (key, member) in table {
      if member.isScalar, dialect.isProperty(path.appending(.key(key))) {
        words.append(property(key, member))
      } else {
        body += try lines(member, at: path.appending(.key(key)))
      }
    }
    let line = words.joined(separator: " ")
    return body.isEmpty && words.count > 1 ? [line] : [line + " {"] + body.map { unit + $0 } + ["}"]
  }

  private static func string(_ text: String) -> String {
    let short: [Unicode.Scalar: String] = ["\"": "\\\"", "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"]
    let parts = text.unicodeScalars.map {
      short[$0] ?? ($0.isControl ? "\\u{\(String($0.value, radix: 16))}" : String($0))
    }
    return "\"" + parts.joined() + "\""
  }
}
