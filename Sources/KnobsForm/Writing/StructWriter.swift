import KnobsDocument

/// The edits for one change to a struct, as the file spells its keys.
struct StructWrite {
  /// What brings the file up to date first. It changes no value, and is no part of the undo step.
  var upgrade: [ConfigEdit] = []
  var edits: [ConfigEdit] = []
}

/// Finds the edits after which a file reads as it is meant to, or refuses the change.
///
/// Each try is judged by loading the file that it would give, which is why a rule holds alike for the window, the app's
/// code and the file.
@MainActor
struct StructWriter {
  /// Makes the edits for a file that has been through some others. It throws if they do not have their effect.
  private typealias Attempt = (_ base: StructLoadResult, _ earlier: [ConfigEdit]) throws(Refusal) -> [ConfigEdit]

  let file: StructLoadResult
  /// The config as the file gives it now.
  let known: EncodedValue
  let declaredKeys: DeclaredKeys

  /// Loads the file after some edits. Nil if it cannot hold them, which is the store's to say.
  let load: ([ConfigEdit]) -> StructLoadResult?
  /// What a config comes back as when it is decoded and encoded again.
  let roundTrip: (ConfigValue) -> ConfigValue?

  func write(_ new: EncodedValue, intent: ChangeIntent) throws(Refusal) -> StructWrite {
    let direct = file.edits(from: known, to: new, intent: intent)
    guard !direct.isEmpty else { return StructWrite() }
    return try upgrading { (base, earlier) throws(Refusal) in
      let first = earlier.isEmpty ? direct : base.edits(from: known, to: new, intent: intent)
      var edits = base.renamed.inFile(first)
      guard var trial = load(earlier + edits) else { return edits }
      if trial.result != new.value, case let more = additions(to: trial, for: new), !more.isEmpty {
        edits += trial.renamed.inFile(more)
        guard let completed = load(earlier + edits) else { return edits }
        trial.problems = completed.problems
        trial.result = completed.result
      }
      if let problem = base.validationError(to: trial, after: first, intended: new.value) { throw .value(problem) }
      if let key = difference(of: trial, from: new, since: base) { throw Refusal(.readsBackDifferently, at: key) }
      return edits
    }
  }

  /// For edits to the file itself, which must not give it a problem.
  func write(_ edits: [ConfigEdit]) throws(Refusal) -> StructWrite {
    guard !edits.isEmpty else { return StructWrite() }
    return try upgrading { (base, earlier) throws(Refusal) in try checked(edits, on: base, after: earlier).edits }
  }

  /// Takes keys out. Where an `init(from:)` would then make something else of other keys, the default is written.
  func reset(_ keys: [ConfigPath]) throws(Refusal) -> StructWrite {
    guard keys.contains(where: file.isSet) else { return try write(file.removals(resetting: keys)) }
    return try upgrading { (base, earlier) throws(Refusal) in
      let (edits, trial) = try checked(base.removals(resetting: keys), on: base, after: earlier)
      guard let trial else { return edits }
      let derived = trial.decodingReport.derived.filter { entry in keys.contains(where: entry.key.starts) }
      guard !derived.isEmpty else { return edits }
      let others = trial.decodingReport.derived.filter { derived[$0.key] == nil }
      let removals = trial.decodingReport.formerKeys.map { [ConfigEdit.remove($0)] }
      let enough = removals.first { load(earlier + edits + $0)?.decodingReport.derived == others }
      return edits + (enough ?? derived.map(ConfigEdit.set))
    }
  }

  private func checked(_ edits: [ConfigEdit], on base: StructLoadResult, after earlier: [ConfigEdit]) throws(Refusal)
    -> (edits: [ConfigEdit], trial: StructLoadResult?)
  {
    let inFile = base.renamed.inFile(edits)
    let trial = load(earlier + inFile)
    if let trial, let problem = base.validationError(to: trial, after: edits, intended: nil) { throw .value(problem) }
    return (inFile, trial)
  }

  /// Tries a change on the file as it is. If that fails, the app's `init(from:)` may be migrating the file, so as few of
  /// the present values are written out first as it takes to end that.
  private func upgrading(_ attempt: Attempt) throws(Refusal) -> StructWrite {
    let upgrade = FileUpgrade(file: file, known: known.value, declaredKeys: declaredKeys)
    func write(with extras: [ConfigEdit]) -> Result<StructWrite, Refusal>? {
      let first = file.renamed.inFile(upgrade.required + extras)
      guard let base = first.isEmpty ? file : load(first),
        first.isEmpty || difference(of: base, from: known, since: file) == nil
      else { return nil }
      return Result { () throws(Refusal) in StructWrite(upgrade: first, edits: try attempt(base, first)) }
    }
    let plain = write(with: [])
    if case .success(let write)? = plain { return write }
    let candidates = upgrade.candidates
    let full = candidates.isEmpty ? nil : write(with: candidates)
    guard case .success(let whole)? = full else {
      return try (full ?? plain ?? .failure(Refusal(.readsBackDifferently, at: .root))).get()
    }
    // Those past the limit on tries are all written.
    func chosen(_ indexes: Set<Int>) -> [ConfigEdit] {
      candidates.indices.filter { indexes.contains($0) || $0 >= [Int].suspectLimit }.map { candidates[$0] }
    }
    let needed = Array(candidates.indices).culprits { (try? write(with: chosen($0))?.get()) != nil }
    return needed.flatMap { try? write(with: chosen(Set($0)))?.get() } ?? whole
  }

  /// What only loading has shown to be missing: nil where a default would come into effect, and the ids of copies.
  private func additions(to trial: StructLoadResult, for new: EncodedValue) -> [ConfigEdit] {
    var read = new
    read.value = trial.result
    let nils = trial.edits(from: read, to: new, intent: ChangeIntent()).compactMap { edit -> ConfigEdit? in
      let asNil = ConfigEdit.set(edit.path, trial.decoding.nilValue)
      return edit == asNil || (edit == .remove(edit.path) && trial.values[edit.path] == nil) ? asNil : nil
    }
    return nils + trial.idEdits
  }

  /// The first key at which a file does not give the config that is wanted.
  private func difference(of trial: StructLoadResult, from wanted: EncodedValue, since base: StructLoadResult)
    -> ConfigPath?
  {
    guard trial.result != wanted.value, let value = wanted.value else { return nil }
    // A field such as `let made = Date()` is written, but never read.
    let unread = ConfigValue.edits(from: roundTrip(value), to: roundTrip(value)).map(\.path)
    let free = Set((unread + trial.decodingReport.givenIDs.keys).map(\.shape))
    // A value of the file that broke a rule is in effect once the rule is met.
    let mended = trial.problems.count < base.problems.count ? Set(base.problems).subtracting(trial.problems) : []
    // An item that comes back moves the others of its list.
    let revived = mended.map { ConfigPath($0.path.steps.prefix { $0.index == nil }) }
    return ConfigValue.edits(from: trial.result, to: value).map(\.path).first { key in
      !free.contains(key.shape) && !revived.contains(where: key.overlaps)
    }
  }
}
