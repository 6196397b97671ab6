/// How the values of a file become a `Decodable` type.
///
/// They are laid over `defaults`: structs merge by field, and lists and dictionaries replace whole. What cannot be read
/// costs only itself, and is listed as a problem.
package struct ConfigDecoder {
  package var defaults: ConfigValue?

  /// The format has only text, which is read as the type that is asked for.
  package var isTextual: Bool = false

  /// A list is one text, with a semicolon after each item.
  package var hasSeparatedLists: Bool = false

  /// What stands in for the fields that an item, or a payload, must have and the file does not give; by `shape`.
  package var templates: [ConfigPath: ConfigValue] = [:]

  /// The keys and items to read as if the file did not have them.
  package var ignored: Set<ConfigPath> = []

  /// In an item, a field without a template is guessed at. This has that done outside items too.
  package var guessesEverywhere: Bool = false

  var isStrict: Bool = false

  package init(over defaults: ConfigValue? = nil) {
    self.defaults = defaults
  }

  package func decode<Value: Decodable>(_ file: ConfigValue, as type: Value.Type = Value.self) throws
    -> (value: Value, decodingReport: DecodingReport)
  {
    let context = DecodingContext(self)
    let root = ValueDecoder(path: .root, file: file, fallback: defaults, context: context)
    return (try root.decodeOrFallBack(), context.decodingReport)
  }

  /// Decodes a file in one of Knobs' own formats, where nothing is forgiven: not a bad value, nor an unknown key.
  ///
  /// A key that is absent reads as empty, and a single value as a list of one.
  package static func decodeStrictly<Value: Decodable>(_ file: ConfigValue) throws(ValueProblem) -> Value {
    var decoding = ConfigDecoder()
    decoding.isStrict = true
    let result: (value: Value, decodingReport: DecodingReport)
    do {
      result = try decoding.decode(file)
    } catch {
      throw error as? ValueProblem ?? ValueProblem(at: .root, VerbatimMessage("\(error)"))
    }
    if let problem = result.decodingReport.problems.first { throw problem }
    return result.value
  }
}

/// What decoding has learnt about a file. Its paths are the file's, whose lists may have more items than the struct's.
package struct DecodingReport {
  package struct List {
    /// For each item of the file, what it was read as, encoded again. Nil for one that could not be read.
    package var items: [ConfigValue?]
    var isSet: Bool = false
  }

  package var problems: [ValueProblem] = []
  package var lists: [ConfigPath: List] = [:]

  /// What a place was taken for, where the file spells it otherwise: a lone value for a list, pairs for a table.
  package var respelled: [ConfigPath: ConfigValue] = [:]

  /// The fields that hold a guess.
  package var guessed: [ConfigPath] = []

  /// The places where the default is in effect in place of all that the file has.
  var fallen: Set<ConfigPath> = []

  /// The keys and values, in turn, that could not be read of a dictionary whose keys are no text.
  var unreadPairs: [ConfigPath: [ConfigValue]] = [:]

  package init() {}
}

/// What all places of one decoding share.
final class DecodingContext {
  struct Attempt: Hashable {
    let path: ConfigPath
    let type: ObjectIdentifier
  }

  let options: ConfigDecoder
  var decodingReport: DecodingReport = DecodingReport()

  /// A table that fails is tried again, which in a type that nests would otherwise double the work at each level.
  var outcomes: [Attempt: Result<Any, any Error>] = [:]

  /// The keys that strict decoding has asked each table for.
  var knownKeys: [ConfigPath: [String]] = [:]

  init(_ options: ConfigDecoder) {
    self.options = options
  }

  func report(_ problem: ValueProblem) {
    if !decodingReport.problems.suffix(64).contains(problem) {
      decodingReport.problems.append(problem)
    }
  }
}

extension ConfigPath {
  /// The path with 0 for each index, which stands for any item.
  package var shape: ConfigPath {
    ConfigPath(steps.map { $0.index == nil ? $0 : .index(0) })
  }

  package var isInItem: Bool { steps.contains { $0.index != nil } }

  package func appending(_ inner: ConfigPath) -> ConfigPath {
    ConfigPath(steps + inner.steps)
  }
}

extension [ConfigPath] {
  /// So many keys at most are tried. Each try decodes all again.
  package static var suspectLimit: Int { 200 }

  /// The fewest of these keys without which `isFixed`, preferring the first. Nil if even all of them do not suffice.
  package func culprits(where isFixed: (Set<ConfigPath>) -> Bool) -> [ConfigPath]? {
    let suspects = Array(prefix(Self.suspectLimit))
    if let single = suspects.first(where: { isFixed([$0]) }) { return [single] }
    var culprits = Set(suspects)
    guard culprits.count > 1, isFixed(culprits) else { return nil }
    for suspect in suspects.reversed() where isFixed(culprits.subtracting([suspect])) {
      culprits.remove(suspect)
    }
    return suspects.filter(culprits.contains)
  }
}
