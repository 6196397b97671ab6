// Usage: knobs-embed OUTPUT ENTRY...
// Writes the catalogue's entries and their index as Swift. The index is what CatalogueIndex makes of the parsed entries,
// which a test confirms. Knobs' own parser is not used here, because it would have to be built twice.
import Foundation

struct Entry {
  let id: String
  let text: String

  /// The texts in double quotes that a key at the top has.
  func texts(of key: String) throws -> [String] {
    let top = text.components(separatedBy: "\n[")[0]
    let value = try Regex(#"(?m)^\#(key) = (?:"[^"]*"|\[(?:"[^"]*"|[^\]"])*\])"#).firstMatch(in: top)
    let pieces = value.map { top[$0.range].split(separator: "\"", omittingEmptySubsequences: false) } ?? []
    return pieces.enumerated().filter { !$0.offset.isMultiple(of: 2) }.map { String($0.element) }
  }

  func records() throws -> [(kind: String, text: String)] {
    let hasDialect = text.contains("\n[dialect")
    let (files, matches) = (try texts(of: "files"), try texts(of: "matches"))
    var records = [(hasDialect ? "D" : "E", hasDialect ? id : try texts(of: "format").first ?? "")]
    let commands = try texts(of: "command")
    if !commands.isEmpty { records.append(("P", commands.joined(separator: "\n"))) }
    let hasIncludes = text.contains("\n[includes]")
    if hasIncludes { records.append(("I", "")) }
    records += files.map { (matches.isEmpty ? "F" : "f", $0) } + matches.map { ("m", $0) }
    records += try texts(of: "neighbours").map { ("n", $0) }
    return records + (hasIncludes ? files.map { ("i", $0) } : [])
  }
}

let entries: [Entry] = try CommandLine.arguments.dropFirst(2).map { path in
  let file = URL(fileURLWithPath: path)
  return Entry(id: file.deletingPathExtension().lastPathComponent, text: try String(contentsOf: file, encoding: .utf8))
}
let index: [String] = try entries.flatMap { entry in try entry.records().map { "\($0.kind)\(entry.id)\0\($0.text)\0" } }
let cases: [String] = entries.map { "    case \($0.id.debugDescription): \($0.text.debugDescription)" }
let source: String = """
  enum ShippedEntries {
    static let index: StaticString = \(index.joined().debugDescription)

    static func text(of id: String) -> String? {
      switch id {
  \(cases.joined(separator: "\n"))
      default: nil
      }
    }
  }

  """
try source.write(toFile: CommandLine.arguments[1], atomically: true, encoding: .utf8)
