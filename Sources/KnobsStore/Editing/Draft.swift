import KnobsDocument

/// The file as the user has it: some bytes, and the edits that have not been spliced into them yet.
///
/// A keystroke only changes `values`. Bytes are spliced and scanned when they are saved.
@MainActor
struct Draft {
  private static var lastRevision: UInt64 = 0

  private(set) var bytes: [UInt8]
  private(set) var edits: [ConfigEdit] = []
  private(set) var values: ConfigValue

  /// The same for two drafts only if one is the other, before or after saving.
  private(set) var revision: UInt64 = Draft.nextRevision()

  init(bytes: [UInt8], values: ConfigValue) {
    self.bytes = bytes
    self.values = values
  }

  mutating func apply(_ edit: ConfigEdit) throws(DocumentError) {
    let before = values
    try values.apply(edit)
    guard values != before else { return }
    revision = Self.nextRevision()
    // Only the last of a run of values for one key is spliced, so that one on the way cannot change the key's style.
    var isOverwrite = false
    if case .set = edit { isOverwrite = true }
    if case .remove(let path) = edit { isOverwrite = path.steps.last?.key != nil }
    let run = edits.reversed().prefix { if case .set(_, let value) = $0 { value.isScalar } else { false } }.count
    if isOverwrite, let earlier = edits.indices.suffix(run).last(where: { edits[$0].path == edit.path }) {
      edits[earlier] = edit
    } else {
      edits.append(edit)
    }
  }

  /// Splices the edits into `document`, which holds this draft's bytes. Those that it refuses are dropped and returned.
  mutating func splice(into document: inout ConfigDocument) -> [DocumentError] {
    var refusals: [DocumentError] = []
    for edit in edits {
      do {
        try document.apply(edit)
      } catch {
        refusals.append(error)
      }
    }
    if !refusals.isEmpty { revision = Self.nextRevision() }
    (bytes, edits) = (document.bytes, [])
    // The old tree shares its storage with the undo steps, so it is kept if it is still right.
    if values != document.value { values = document.value }
    return refusals
  }

  /// This draft with the changes from `base` to `changed` made on it too, but for those that collide with its own.
  func merging(from base: ConfigValue, to changed: ConfigValue) -> (draft: Draft, conflicts: [Conflict]) {
    let merge = Merge(base: base, mine: changed, theirs: values)
    var draft = self
    for edit in merge.edits { try? draft.apply(edit) }
    return (draft, merge.conflicts)
  }

  private static func nextRevision() -> UInt64 {
    lastRevision += 1
    return lastRevision
  }
}
