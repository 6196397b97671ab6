import KnobsDocument

/// Something that knows about the settings of a file: a schema, the file's comments, a guess.
///
/// A source implements only what it has to say.
@MainActor
package protocol DescriptionSource {
  /// `known` is what the sources before this one have said. Only its gaps are filled from the result.
  func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription) -> SettingDescription

  func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription

  /// Whether the value at a path is a password or the like.
  func isSecret(_ path: ConfigPath) -> Bool

  /// Whether it is certain to be none, whatever its name suggests.
  func isPublic(_ path: ConfigPath) -> Bool

  /// Why a key that is set, or about to be, may not be the one that was meant.
  func warning(about path: ConfigPath) -> ValueWarning?

  /// Why a text that has just been set may not be the one that was meant.
  func warning(about text: String, at path: ConfigPath) -> ValueWarning?

  /// Whether it has rules that values can break. An advisory source has none.
  var isEnforced: Bool { get }

  /// What it has against the values, or with `focus` against all that a change there has a bearing on.
  func validate(_ values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> ValidationResult
}

extension DescriptionSource {
  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    TableDescription()
  }

  package func isSecret(_ path: ConfigPath) -> Bool { false }
  package func isPublic(_ path: ConfigPath) -> Bool { false }
  package func warning(about path: ConfigPath) -> ValueWarning? { nil }
  package func warning(about text: String, at path: ConfigPath) -> ValueWarning? { nil }

  package var isEnforced: Bool { false }

  package func validate(_ values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> ValidationResult {
    ValidationResult()
  }
}

package struct ValidationResult {
  package var problems: [ValueProblem]

  /// What is worth a warning, but refuses nothing.
  package var warnings: [ValueProblem]

  package init(problems: [ValueProblem] = [], warnings: [ValueProblem] = []) {
    self.problems = problems
    self.warnings = warnings
  }
}

/// Sources in the order of their weight: the first to speak on a point settles it.
@MainActor
package struct DescriptionSources {
  private let sources: [any DescriptionSource]

  package init(_ sources: [any DescriptionSource]) {
    self.sources = sources
  }

  package var isEnforced: Bool { sources.contains { $0.isEnforced } }

  package func description(of place: KeyContext, in file: DescribedFile) -> SettingDescription {
    var known = SettingDescription()
    known.fallback = place.inheritedDefault
    if known.fallback != nil { known.keyStatus = .named }
    for source in sources {
      known.fillGaps(from: source.description(of: place, in: file, after: known))
    }
    return known
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var known = TableDescription()
    for source in sources {
      known.fillGaps(from: source.description(ofTable: table, in: file))
    }
    known.named += table.fallback?.value.table?.keys ?? []
    return known
  }

  package func isSecret(_ path: ConfigPath) -> Bool {
    sources.contains { $0.isSecret(path) } && !sources.contains { $0.isPublic(path) }
  }

  /// An advisory source has no say about keys where a schema does.
  package func warning(about path: ConfigPath) -> ValueWarning? {
    isEnforced ? nil : sources.firstNonNil { $0.warning(about: path) }
  }

  package func warning(about text: String, at path: ConfigPath) -> ValueWarning? {
    isEnforced ? nil : sources.firstNonNil { $0.warning(about: text, at: path) }
  }

  package func validate(_ values: ConfigValue, traits: FormatTraits, focus: ConfigPath? = nil) -> ValidationResult {
    let all = sources.map { $0.validate(values, traits: traits, focus: focus) }
    return ValidationResult(problems: all.flatMap(\.problems), warnings: all.flatMap(\.warnings))
  }
}
