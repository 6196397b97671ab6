import KnobsDescription
import KnobsDocument

/// What a table in a list is called.
enum ListItemTitle {
  /// The keys that name what they are in, the likeliest first.
  private static let namingKeys: [String] = ["name", "title", "label", "id", "key", "server_name", "host", "path"]

  /// The value that names it; or else its first text, or its first plain value with its key. Nil if it has none.
  static func of(_ table: ConfigTable, isSecret: (_ key: String) -> Bool) -> String? {
    let plain = table.prefix(50).filter { key, value in
      value.isScalar && value != .null && !value.plainText.allSatisfy(\.isWhitespace) && !isSecret(key)
    }
    let named = namingKeys.firstNonNil { name in plain.first { $0.key.lowercased() == name } }
    let text = (named ?? plain.first { $0.value.string != nil })?.value.plainText
    let name = text ?? plain.first.map { "\(TitleFormatter.readable($0.key)) \(TitleFormatter.of($0.value))" }
    return name?.shortened(to: 60).escapingControls()
  }
}
