/// The aliases of a shell file, which are the keys of the table `alias`.
struct ShellAliases {
  static let table: String = "alias"

  let dialect: ShellDialect

  /// Whether the words of a command so far are followed by definitions. With an option of zsh they are another kind.
  static func areDefined(by words: [ShellWord]) -> Bool {
    guard (1...2).contains(words.count), words[0].bytes.elementsEqual(table.utf8) else { return false }
    return words.count == 1 || words[1].text == "--"
  }

  static func isInName(_ byte: UInt8) -> Bool { byte > 0x20 && !byte.isOne(of: "=/$`\\'\";&|<>()#") }

  static func path(of name: String) -> ConfigPath { ConfigPath([.key(table), .key(name)]) }

  /// The lines for one alias, or for a table of them.
  func lines(at path: ConfigPath, _ value: ConfigValue) throws(DocumentError) -> [String] {
    guard path.steps.count > 1, let name = path.lastKey else {
      return try (value.table ?? ConfigTable()).map { (name, command) throws(DocumentError) in
        try lines(at: Self.path(of: name), command)[0]
      }
    }
    guard !name.isEmpty, name.utf8.allSatisfy(Self.isInName), !name.holds(anyOf: "*?[]{}") else {
      throw dialect.refusal(.key(name))
    }
    guard value.isScalar else { throw dialect.refusal(.sections) }
    let command = try ShellWriter(dialect: dialect).spell(value, like: "''", isItem: false)
    return ["alias \(name.hasPrefix("-") ? "-- " : "")\(name)=\(command)"]
  }

  /// A new alias follows the last one.
  func place(among scanner: ShellScanner) -> Int {
    let last = scanner.aliases.last.map { scanner.text.nextLine(after: $0.command.upperBound) }
    return last ?? ShellPlacement(scanner: scanner, dialect: dialect).place(ofNew: Self.table)
  }
}
