import KnobsDocument

/// All that a store has to tell. It is replaced whole after each change.
@MainActor
package struct StoreState: Equatable {
  /// What the file holds, with the edits that are not saved yet.
  package var values: ConfigValue = .emptyTable

  /// What the model makes of those values.
  package var model: ModelState = ModelState()
  /// See ``Store/state(of:)``.
  var rows: [Int: RowState] = [:]
  package var conflicts: [Conflict] = []

  /// Why the file cannot be read or saved.
  package var failure: StoreError?

  /// What keeps the user from changing the file, unless it is unlocked.
  package var restriction: AccessRestriction?

  /// Goes up whenever the text changes, even if no value does.
  package var revision: Int = 0

  /// Why the last change was not taken.
  package var refusal: StoreError?

  /// What the file's program has against the unsaved changes.
  package var checkRefusals: [CheckRefusal] = []
  /// How the last save was checked, and how many there have been.
  package var verdict: CheckVerdict?
  package var saveCount: Int = 0
  /// What is wrong with the files that give the defaults.
  package var systemProblems: [StoreError] = []

  /// Why changes by other programs do not show by themselves.
  package var watchFailure: StoreError?

  /// What a save that is taking long is waiting for.
  package var wait: SaveWaitReason?

  /// The version to offer, because a save was cut off and may have left the file half written.
  package var interruptedVersion: Int?
  package var fileExists: Bool = false
  package var hasVanished: Bool = false
  package var hasUnsavedChanges: Bool = false
  package var isMidEdit: Bool = false
  package var canUndo: Bool = false
  package var canRedo: Bool = false
  /// Tells the step that Undo would take back from any other.
  package var lastStep: Int = 0
  package var isUnlocked: Bool = false

  /// Whether reading or saving has failed just because the file is locked.
  package var awaitsUnlocking: Bool {
    restriction != nil && !isUnlocked && failure?.isDenial == true
  }

  package var form: Form { model.form }
  package var problems: [ValueProblem] { model.problems }

  /// Why what the user did is not in the file, once a save has been tried.
  package func saveError(in backend: any Backend) -> StoreError? {
    if let failure, hasUnsavedChanges { return failure }
    if let checkRefusal = checkRefusals.first { return StoreError(.invalid, file: backend.name, checkRefusal) }
    return conflicts.first.map { backend.error(.conflict($0.path)) } ?? refusal
  }
}

extension StoreState {
  init(of sync: BackendSync) {
    let (copy, status) = (sync.copy, sync.status)
    self.init(
      values: copy.values, conflicts: copy.conflicts, failure: status.failure, restriction: status.restriction,
      revision: copy.revision)
    verdict = status.verdict
    saveCount = status.saveCount
    watchFailure = sync.watcher?.failure.map { sync.backend.error(.cannotWatch($0)) }
    interruptedVersion = status.interruptedVersion
    fileExists = copy.saved != nil
    hasVanished = status.vanishedBytes != nil
    hasUnsavedChanges = copy.hasUnsavedChanges
    isMidEdit = !copy.gestures.isEmpty
    canUndo = copy.canUndo
    canRedo = copy.canRedo
    lastStep = copy.stepTimes.done
    isUnlocked = sync.backend.isUnlocked
  }
}
