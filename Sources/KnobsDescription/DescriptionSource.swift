import KnobsDocument

/// Something that knows about the settings of a file: a schema, the file's comments, a guess.
///
/// A source implements only what it has to say.
@MainActor
package protocol DescriptionSource {
  /// `known` is what the sources before this one have said. Only its gaps are filled from the result.
  func description(of place: Place, in file: DescribedFile, after known: Description) -> Description

  func description(ofTable table: Place.Container, in file: DescribedFile) -> TableDescription

  /// Whether the value at a path is a password or the like.
  func isSecret(_ path: ConfigPath) -> Bool

  /// Why a key that is set, or about to be, may not be the one that was meant.
  func caution(about path: ConfigPath) -> Caution?

  /// Why a text that has just been set may not be the one that was meant.
  func caution(about text: String, at path: ConfigPath) -> Caution?

  /// Whether it has rules that values can break. Advice has none.
  var isBinding: Bool { get }

  /// What it has against the values, or with `focus` against all that a change there has a bearing on.
  func findings(in values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> Findings
}

extension DescriptionSource {
  package func description(ofTable table: Place.Container, in file: DescribedFile) -> TableDescription {
    TableDescription()
  }

  package func isSecret(_ path: ConfigPath) -> Bool { false }
  package func caution(about path: ConfigPath) -> Caution? { nil }
  package func caution(about text: String, at path: ConfigPath) -> Caution? { nil }

  package var isBinding: Bool { false }

  package func findings(in values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> Findings {
    Findings()
  }
}

package struct Findings {
  package var problems: [ValueProblem]

  /// What is worth a warning, but refuses nothing.
  package var doubts: [ValueProblem]

  package init(problems: [ValueProblem] = [], doubts: [ValueProblem] = []) {
    self.problems = problems
    self.doubts = doubts
  }
}

/// Sources in the order of their weight: the first to speak on a point settles it.
@MainActor
package struct DescriptionSources {
  private let sources: [any DescriptionSource]

  package init(_ sources: [any DescriptionSource]) {
    self.sources = sources
  }

  package var isBinding: Bool { sources.contains { $0.isBinding } }

  package func description(of place: Place, in file: DescribedFile) -> Description {
    var known = Description()
    known.fallback = place.inheritedDefault
    if known.fallback != nil { known.standing = .named }
    for source in sources {
      known.fillGaps(from: source.description(of: place, in: file, after: known))
    }
    return known
  }

  package func description(ofTable table: Place.Container, in file: DescribedFile) -> TableDescription {
    var known = TableDescription()
    for source in sources {
      known.fillGaps(from: source.description(ofTable: table, in: file))
    }
    known.named += table.fallback?.value.table?.keys ?? []
    return known
  }

  package func isSecret(_ path: ConfigPath) -> Bool {
    sources.contains { $0.isSecret(path) }
  }

  /// Advice has no say about keys where a schema does.
  package func caution(about path: ConfigPath) -> Caution? {
    isBinding ? nil : sources.firstResult { $0.caution(about: path) }
  }

  package func caution(about text: String, at path: ConfigPath) -> Caution? {
    isBinding ? nil : sources.firstResult { $0.caution(about: text, at: path) }
  }

  package func findings(in values: ConfigValue, traits: FormatTraits, focus: ConfigPath? = nil) -> Findings {
    let all = sources.map { $0.findings(in: values, traits: traits, focus: focus) }
    return Findings(problems: all.flatMap(\.problems), doubts: all.flatMap(\.doubts))
  }
}
