/// The way to one value: `font.size`, `"a.b".c`, `keys[2].action`.
package struct ConfigPath: Hashable, Sendable {
  package enum Step: Hashable, Sendable {
    case key(String)
    case index(Int)

    package var key: String? { if case .key(let key) = self { key } else { nil } }
    package var index: Int? { if case .index(let index) = self { index } else { nil } }

    package static func == (left: Step, right: Step) -> Bool {
      switch (left, right) {
      case (.key(let left), .key(let right)): left.hasSameBytes(as: right)
      case (.index(let left), .index(let right)): left == right
      default: false
      }
    }
  }

  package static let root: ConfigPath = ConfigPath([])

  package var steps: [Step]

  package init(_ steps: some Sequence<Step>) {
    self.steps = Array(steps)
  }

  package var isRoot: Bool { steps.isEmpty }
  package var parent: ConfigPath { ConfigPath(steps.dropLast()) }

  package var lastKey: String? { steps.last?.key }
  package var lastIndex: Int? { steps.last?.index }

  /// The keys on the way, without the indexes.
  package var keys: [String] { steps.compactMap(\.key) }

  package func appending(_ step: Step) -> ConfigPath { ConfigPath(steps + [step]) }
  package func starts(with other: ConfigPath) -> Bool { steps.starts(with: other.steps) }

  /// Whether one of the two is the other or lies inside it.
  package func overlaps(_ other: ConfigPath) -> Bool { starts(with: other) || other.starts(with: self) }
}

extension ConfigPath: CustomStringConvertible {
  package var description: String {
    var text = ""
    for step in steps {
      switch step {
      case .index(let index):
        text += "[\(index)]"
      case .key(let key):
        if !text.isEmpty { text += "." }
        text += Self.needsQuotes(key) ? key.quoted() : key
      }
    }
    return text
  }

  /// Reads what ``description`` writes.
  package init(parsing text: String) throws(DocumentError) {
    var scanner = Scanner(SourceText(text))
    steps = []
    repeat {
      guard let step = Self.step(from: &scanner, isFirst: steps.isEmpty) else {
        throw DocumentError(.malformedKey(text))
      }
      steps.append(step)
    } while !scanner.isAtEnd
  }

  private static func step(from scanner: inout Scanner, isFirst: Bool) -> Step? {
    if scanner.take("[") {
      let digits = scanner.takeText(while: \.isDigit)
      guard let index = Int(digits), scanner.take("]") else { return nil }
      return .index(index)
    }
    guard isFirst || scanner.take(".") else { return nil }
    if scanner.current == "\"" { return (try? scanner.jsonString()).map(Step.key) }
    let name = scanner.takeText { !$0.isOne(of: ".[\"") }
    return name.isEmpty ? nil : .key(name)
  }

  private static func needsQuotes(_ key: String) -> Bool {
    key.isEmpty || key.hasControls() || key.utf8.contains { $0.isOne(of: ".[]\" ") }
  }
}
