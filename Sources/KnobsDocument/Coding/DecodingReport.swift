/// What decoding has learnt about a file. Its paths are the file's, whose lists may have more items than the struct's.
package struct DecodingReport {
  package struct List {
    /// For each item of the file, what it was read as, encoded again. Nil for one that could not be read.
    package var items: [ConfigValue?]
    var isSet: Bool = false
    /// The key of the items' stored ids.
    package var idKey: String?
  }

  package var problems: [ValueProblem] = []
  package var lists: [ConfigPath: List] = [:]

  /// What a place was taken for, where the file spells it otherwise: a lone value for a list, pairs for a table.
  package var respelled: [ConfigPath: ConfigValue] = [:]

  /// The ids that items have been given, by their keys.
  package var givenIDs: [ConfigPath: ConfigValue] = [:]

  /// The absent keys to which an `init(from:)` has given another value than their default, with that default.
  package var derived: [ConfigPath: ConfigValue] = [:]
  /// The keys that one has read, and that its struct no longer writes.
  package var formerKeys: Set<ConfigPath> = []

  /// The defaults of each struct that has any.
  var defaults: [ConfigPath: ConfigValue] = [:]

  /// The places where the default is in effect in place of all that the file has.
  var fallen: Set<ConfigPath> = []

  /// The keys and values, in turn, that could not be read of a dictionary whose keys are no text.
  var unreadPairs: [ConfigPath: [ConfigValue]] = [:]

  package init() {}
}

/// What all places of one decoding share.
final class DecodingContext {
  struct Attempt: Hashable {
    let read: FieldRead
    let isForgiving: Bool
  }

  let options: ConfigDecoder
  var decodingReport: DecodingReport = DecodingReport()
  var outcomes: [Attempt: Result<Any, any Error>] = [:]

  /// The keys that strict decoding has asked each table for.
  var knownKeys: [ConfigPath: [String]] = [:]

  private var reported: Set<ValueProblem> = []

  init(_ options: ConfigDecoder) {
    self.options = options
  }

  func report(_ problem: ValueProblem) {
    if reported.insert(problem).inserted { decodingReport.problems.append(problem) }
  }

  func adopt(_ other: DecodingReport) {
    for problem in other.problems { report(problem) }
    decodingReport.lists.merge(other.lists) { $1 }
    decodingReport.respelled.merge(other.respelled) { $1 }
    decodingReport.givenIDs.merge(other.givenIDs) { $1 }
    decodingReport.derived.merge(other.derived) { $1 }
    decodingReport.formerKeys.formUnion(other.formerKeys)
    decodingReport.defaults.merge(other.defaults) { $1 }
    decodingReport.fallen.formUnion(other.fallen)
    decodingReport.unreadPairs.merge(other.unreadPairs) { $1 }
  }
}
