extension ConfigValue: CustomStringConvertible {
  /// The value as JSON on one line. Dates are strings, and so are infinity and NaN.
  package var description: String { json(indent: nil) }

  /// A string or a date as it is, and anything else as JSON.
  package var plainText: String {
    switch self {
    case .string(let text), .date(let text): text
    case .number(let number): number.text
    default: description
    }
  }

  /// The start of the value, short enough to quote in a message.
  package var excerpt: String {
    let text = description
    return text.count > 60 ? text.prefix(59) + "…" : text
  }

  /// The value as JSON, with each item on a line of its own unless `indent` is nil.
  package func json(indent: String?, margin: String = "", lineEnd: String = "\n") -> String {
    let inner = margin + (indent ?? "")
    func wrap(_ open: String, _ items: [String], _ close: String) -> String {
      guard indent != nil, !items.isEmpty else { return open + items.joined(separator: ", ") + close }
      return open + lineEnd + inner + items.joined(separator: "," + lineEnd + inner) + lineEnd + margin + close
    }
    switch self {
    case .null: return "null"
    case .bool(let flag): return String(flag)
    case .number(let number): return number.isFinite ? number.text : number.text.quoted()
    case .string(let text), .date(let text): return text.quoted()
    case .list(let items): return wrap("[", items.map { $0.json(indent: indent, margin: inner, lineEnd: lineEnd) }, "]")
    case .table(let table):
      let members = table.map {
        $0.key.quoted() + ": " + $0.value.json(indent: indent, margin: inner, lineEnd: lineEnd)
      }
      return wrap("{", members, "}")
    }
  }
}

extension String {
  /// The text in double quotes, with the escapes that JSON, TOML and YAML have in common.
  package func quoted() -> String {
    "\"" + escaping { $0.isControl || $0 == "\"" || $0 == "\\" } + "\""
  }

  /// The text with the chosen characters, which must lie in the basic plane, as backslash escapes.
  package func escaping(where needsEscape: (Unicode.Scalar) -> Bool) -> String {
    var result = ""
    for scalar in unicodeScalars {
      guard needsEscape(scalar) else {
        result.unicodeScalars.append(scalar)
        continue
      }
      switch scalar {
      case "\n": result += "\\n"
      case "\r": result += "\\r"
      case "\t": result += "\\t"
      case "\"", "\\": result += "\\\(scalar)"
      default: result += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
      }
    }
    return result
  }
}

extension Unicode.Scalar {
  /// Whether a terminal or some parser would act on this character rather than show it.
  package var isControl: Bool {
    value < 0x20 || (0x7F...0x9F).contains(value) || [0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF].contains(value)
  }
}
