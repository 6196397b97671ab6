import KnobsDocument

/// What some edits would change in which sources, and the reasons to refuse them. Making one changes nothing.
///
/// A command makes one and commits it, or prints it for `--dry-run`. Each save of a window makes one too.
package struct Plan {
  /// The change to one source, as its bytes before and after.
  package struct Diff {
    package let sourceName: String
    /// The store that can commit it. Nil in the plans that a store makes for its own saves.
    package internal(set) weak var store: Store?
    /// How the program has judged what is accepted. Nil if it has not been asked.
    package internal(set) var verdict: CheckVerdict?

    /// The source with all of the edits made, and as it was before them.
    let edited: EditedDocument
    let base: DocumentSnapshot
    /// The changes that may be written. A window saves these although others are refused.
    var accepted: ChangeSet

    /// With all of the edits, also those that are refused.
    package var document: ConfigDocument { edited.document }
    /// The bytes that the source has, and those that a commit would write.
    package var old: [UInt8] { accepted.base.bytes }
    package var new: [UInt8] { accepted.result.bytes }
    package var isEmpty: Bool { accepted.isEmpty }
  }

  package var diffs: [Diff] = []
  /// From the format, a schema or the program's check.
  package var refusals: [StoreError] = []
  /// These stop nothing.
  package var warnings: [StoreError] = []

  package init(refusals: [StoreError] = []) {
    self.refusals = refusals
  }

  package mutating func append(_ other: Plan) {
    diffs += other.diffs
    refusals += other.refusals
    warnings += other.warnings
  }
}
