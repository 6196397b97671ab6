import KnobsDocument
import KnobsSchema

/// One kind of value that a setting may have, and so one control. A union has several.
@MainActor
package final class Variant {
  package enum Kind: Equatable {
    case text
    case integer(ClosedRange<Int128>)
    case decimal(ClosedRange<Double>)
    case toggle
    case choice([Control.Choice])
    case date
    case list
    case table
    /// Typed as JSON.
    case raw
  }

  /// What a value may be where no schema speaks of it. The first that fits a value is taken for it.
  static let inferred: [Variant] = [
    .toggle, .integer(.min ... .max), .decimal(-.infinity ... .infinity), .date, .text, .list, .table, .raw,
  ].map { Variant($0) }

  package let kind: Kind

  /// The schemas that hold for it, of which those from `ownFrom` on tell it from the other alternatives.
  let facets: [Schema]
  private let ownFrom: Int

  init(_ kind: Kind, facets: [Schema] = [], ownFrom: Int = 0) {
    self.kind = kind
    self.facets = facets
    self.ownFrom = ownFrom
  }

  var ownFacets: ArraySlice<Schema> { facets.dropFirst(ownFrom) }
  var isContainer: Bool { kind == .list || kind == .table }
  var format: String? { facets.firstResult { $0["format"]?.string } }

  /// Whether an end of its range is itself not allowed.
  package func excludes(_ limit: Double) -> Bool {
    facets.flatMap(\.bounds).contains { $0.isExclusive && $0.limit.double == limit }
  }

  /// The keys that the schemas name, also those that hold only under a condition.
  private(set) lazy var declaredKeys: [String] = {
    var seen: Set<String> = []
    return (facets + conditionals).flatMap { $0.names("properties") }.filter { seen.insert($0).inserted }
  }()

  private(set) lazy var conditionals: [Schema] = Shape.closure(
    of: facets.flatMap { facet in
      ["then", "else"].compactMap(facet.schema)
        + ["dependentSchemas", "dependencies"].flatMap { name in facet.names(name).compactMap { facet.schema(name, $0) }
        }
    })

  /// The keys with one fixed value, such as `type: "cpu"`, that mark a table as this alternative.
  private(set) lazy var tags: ConfigTable = ConfigTable(
    ownFacets.flatMap { facet in
      facet.names("properties").compactMap { key in
        let schema = facet.schema("properties", key)
        return (schema?["const"] ?? schema?["enum"]?.list.flatMap { $0.count == 1 ? $0[0] : nil }).map { (key, $0) }
      }
    })

  var requiredKeys: [String] { facets.flatMap { $0["required"]?.list?.compactMap(\.string) ?? [] } }

  /// Whether the user is meant to make up keys: the schemas say what those hold, or name no keys at all.
  var takesNewKeys: Bool {
    let rest = facets.compactMap { $0.schema("additionalProperties") ?? $0.schema("unevaluatedProperties") }
    if facets.contains(where: { !$0.names("patternProperties").isEmpty }) { return true }
    return !rest.contains { $0.value == .bool(false) }
      && (declaredKeys.isEmpty || rest.contains { $0.value.table != nil })
  }

  /// What the user picks it by.
  package var title: String {
    switch kind {
    case .text: "Text"
    case .integer: facets.isEmpty ? "Whole Number" : "Number"
    case .decimal: "Number"
    case .toggle: "Switch"
    case .choice(let choices): choices.count == 1 ? choices[0].title : "Choice"
    case .date: "Date"
    case .list: ownTitle ?? "List"
    case .table: ownTitle ?? tags.first.map { Title.readable($0.value.plainText) } ?? "Table"
    case .raw: "JSON"
    }
  }

  private var ownTitle: String? {
    ownFacets.reversed().firstResult { $0["title"]?.string }.flatMap { $0.count <= 30 ? $0 : nil }
  }

  /// Whether this variant's control can show the value.
  func fits(_ value: ConfigValue) -> Bool {
    switch (kind, value) {
    case (.text, .string), (.date, .date), (.toggle, .bool), (.list, .list), (.raw, _): true
    case (.text, .date): !facets.isEmpty
    case (.integer, .number(let number)): number.exactly(Int128.self) != nil && (number.isInteger || !facets.isEmpty)
    case (.decimal, .number(let number)): number.double.isFinite && (!number.isInteger || abs(number.double) < 9e15)
    case (.choice(let choices), _): choices.contains { $0.value.isSameInJSON(as: value) }
    case (.table, .table(let table)): tags.allSatisfy { table[$0.key]?.isSameInJSON(as: $0.value) ?? true }
    default: false
    }
  }

  /// The value that a text stands for here, in a format that has only text.
  func reading(of text: String) -> ConfigValue? {
    switch kind {
    case .toggle: SwitchWord(text).map { .bool($0.isOn) }
    case .integer, .decimal: ConfigNumber(decimal: text).map { .number($0) }
    case .choice(let choices):
      choices.map(\.value).first { $0.plainText == text || ($0.bool != nil && $0.bool == SwitchWord(text)?.isOn) }
    case .list: .list([.string(text)])
    default: nil
    }
  }

  /// The one variant that serves for both, if there is one.
  func joined(with other: Variant) -> Variant? {
    switch (kind, other.kind) {
    case (.text, .text):
      return self
    case (.integer(let mine), .integer(let others)):
      return changed(to: .integer(min(mine.lowerBound, others.lowerBound)...max(mine.upperBound, others.upperBound)))
    case (.decimal, .decimal), (.decimal, .integer), (.integer, .decimal):
      return changed(to: .decimal(-.infinity ... .infinity))
    default:
      return nil
    }
  }

  func changed(to kind: Kind) -> Variant { Variant(kind, facets: facets, ownFrom: ownFrom) }

  /// Its values, if it has only a few.
  var choices: [Control.Choice]? {
    if case .choice(let choices) = kind { return choices }
    return kind == .toggle ? [true, false].map { Control.Choice(.bool($0)) } : nil
  }
}

extension Variant.Kind {
  static func choosing(_ choices: [Control.Choice]) -> Variant.Kind {
    choices.count == 2 && choices.allSatisfy { $0.value.bool != nil } ? .toggle : .choice(choices)
  }
}

extension Control.Choice {
  /// With `isReadable`, `top_left` is called "Top Left".
  init(_ value: ConfigValue, isReadable: Bool = false) {
    let text = value.bool.map { $0 ? "On" : "Off" } ?? value.plainText
    self.init(value, title: text.isEmpty || (isReadable && value.string != nil) ? Title.readable(text) : text)
  }
}
