/// The commands of a grammar that bind keys. A binding is `NAME.TABLE.KEY`, and its value is the command as it is written.
struct KeyBindingCommands: Decodable, Sendable {
  /// What the words of one such command say.
  struct Operands {
    let table: String
    /// The index of the word that names the key.
    let keyIndex: Int
    let options: Set<Character>
  }

  /// The first is the name of the table of all bindings, and starts a new line.
  let binders: [String]
  private let unbinders: [String]
  /// The table of a binding that names none, and the options that stand for others.
  private let table: String
  private let tableFlags: [String: String]
  /// The option that names a table, the others that take a value, and that which unbinds a whole table.
  private let tableOption: String
  private let valueOptions: String
  private let allOption: String

  private enum CodingKeys: String, CodingKey {
    case binders, unbinders, table
    case tableFlags = "table_flags"
    case tableOption = "table_option"
    case valueOptions = "value_options"
    case allOption = "all_option"
  }

  var name: String { binders.first ?? "" }

  func path(ofKey key: String, in table: String) -> ConfigPath { ConfigPath([name, table, key].map { .key($0) }) }

  func concerns(_ verb: String?) -> Bool { verb.map { binders.contains($0) || unbinders.contains($0) } ?? false }

  /// Nil unless the words give a key a command.
  func binding(in words: [String]) -> Operands? {
    guard words.first.map(binders.contains) == true, case let operands = operands(of: words) else { return nil }
    return operands.keyIndex + 1 < words.count ? operands : nil
  }

  /// Whether the words bind a key with an option that does not choose its table.
  func hasOptions(in words: [String]) -> Bool {
    binding(in: words)?.options.contains { tableFlags[String($0)] == nil } == true
  }

  /// The bindings that the words take away, of those that are `known` if they are about a whole table.
  func removals(by words: [String], among known: [ConfigPath]) -> [ConfigPath] {
    guard words.first.map(unbinders.contains) == true, case let operands = operands(of: words) else { return [] }
    guard operands.options.isDisjoint(with: allOption) else {
      return known.filter { $0.parent.lastKey == operands.table }.uniqued()
    }
    return words.dropFirst(operands.keyIndex).prefix(1).map { path(ofKey: $0, in: operands.table) }
  }

  /// The words of a new binding up to its key. `spell` quotes one of them.
  func start(of key: String, in table: String, spell: (String) throws(DocumentError) -> String) throws(DocumentError)
    -> String
  {
    var words = [name]
    if let flag = tableFlags.first(where: { $0.value == table })?.key {
      words.append("-" + flag)
    } else if table != self.table {
      words += ["-" + tableOption, try spell(table)]
    }
    return (words + [try spell(key)]).joined(separator: " ")
  }

  private func operands(of words: [String]) -> Operands {
    var (index, named, options) = (1, String?.none, Set<Character>())
    while index < words.count, words[index].hasPrefix("-"), words[index] != "-" {
      let letters = words[index].dropFirst()
      index += 1
      if letters == "-" { break }
      let flags = letters.prefix { !(tableOption + valueOptions).contains($0) }
      options.formUnion(flags)
      guard let option = letters.dropFirst(flags.count).first else { continue }
      var value = String(letters.dropFirst(flags.count + 1))
      if value.isEmpty, index < words.count { (value, index) = (words[index], index + 1) }
      if tableOption.contains(option) { named = value }
    }
    let flagged = options.firstNonNil { tableFlags[String($0)] }
    return Operands(table: named ?? flagged ?? table, keyIndex: index, options: options)
  }
}
