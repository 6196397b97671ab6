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

  package func appending(_ step: Step) -> ConfigPath { ConfigPath(steps + [step]) }
  package func starts(with other: ConfigPath) -> Bool { steps.starts(with: other.steps) }

  /// Whether one of the two is the other or lies inside it.
  package func overlaps(_ other: ConfigPath) -> Bool { starts(with: other) || other.starts(with: self) }
}

extension ConfigPath: CustomStringConvertible {
  package var description: String {
    steps.enumerated().map { position, step in
      switch step {
      case .index(let index): "[\(index)]"
      case .key(let key): (position > 0 ? "." : "") + (Self.needsQuotes(key) ? key.quoted() : key)
      }
    }.joined()
  }

  /// Reads what ``description`` writes.
  package init(parsing text: String) throws(DocumentError) {
    let malformed = DocumentError(
      "\(text.quoted()) is not a key; write one like font.size, \"a.b\".c or keys[2].action")
    var scanner = Scanner(Array(text.utf8))
    var steps: [Step] = []
    repeat {
      if scanner.take("[") {
        guard let index = Int(scanner.string(scanner.skip(while: \.isDigit))), scanner.take("]") else {
          throw malformed
        }
        steps.append(.index(index))
        continue
      }
      guard steps.isEmpty || scanner.take(".") else { throw malformed }
      if scanner.current == "\"" {
        guard let key = try? scanner.jsonString() else { throw malformed }
        steps.append(.key(key))
      } else {
        let name = scanner.skip { $0 != "." && $0 != "[" && $0 != "\"" }
        guard !name.isEmpty else { throw malformed }
        steps.append(.key(scanner.string(name)))
      }
    } while !scanner.isAtEnd
    self.init(steps)
  }

  private static func needsQuotes(_ key: String) -> Bool {
    key.isEmpty || key.unicodeScalars.contains { ".[]\" ".unicodeScalars.contains($0) || $0.isControl }
  }
}
