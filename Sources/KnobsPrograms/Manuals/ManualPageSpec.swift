import KnobsDocument
import KnobsManual

/// One page of a profile's manual, or several by a pattern, and how to read it.
struct ManualPageSpec: Decodable, Sendable {
  private struct Table: Decodable {
    let page: String
    var `for`: [String] = []
    var headings: [String] = []
    var prefix: String = ""
    var suffix: String?
    var skip: [String] = []
    var tables: [String] = []
  }

  /// As in `foot.ini(5)`, or a path.
  let name: String
  /// Patterns for the names of the files that it is about; none for all.
  let files: [String]
  var rule: ManualPageRule = ManualPageRule()

  init(from decoder: any Decoder) throws {
    let table = try (try? String(from: decoder)).map { Table(page: $0) } ?? Table(from: decoder)
    guard table.page.contains("/") || ManualLocator.parts(ofPage: table.page) != nil else {
      throw ProfileKeyError.needsPage
    }
    (name, files) = (table.page, table.for)
    (rule.headings, rule.skipped) = (table.headings, table.skip)
    (rule.prefix, rule.suffix) = (table.prefix, table.suffix)
    rule.tables = table.tables.map(\.dottedNames)
  }
}

extension String {
  /// A name with dots stands in quotes.
  var dottedNames: [String] {
    let quoted = utf8.contains(UInt8(ascii: "\"")) ? try? ConfigPath(parsing: self).keys : nil
    return quoted ?? split(separator: ".").map(String.init)
  }
}
