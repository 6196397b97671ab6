import KnobsDocument

/// What a store tells on request, with secrets hidden.
extension Store {
  package var masker: Masker {
    model?.masker ?? Masker(format: document.format, isSecret: nil)
  }

  /// Bad values as errors, with their places in the file.
  package func errors(for problems: [ValueProblem]) -> [StoreError] {
    let spelled = problems.map { problem in
      ValueProblem(at: model?.spelling(of: problem.path) ?? problem.path, problem.message)
    }
    let places = document.locations(of: spelled.map(\.path))
    return zip(spelled, places).map { problem, place in
      StoreError(.invalid, file: file.name, at: place, ChangeFault.badValue(problem))
    }
  }

  /// A key that a user has typed, as the file spells it.
  package func resolve(_ key: ConfigPath) throws(StoreError) -> ConfigPath {
    do {
      return try document.resolve(key)
    } catch {
      throw StoreError(.invalid, file: file.name, error)
    }
  }

  /// A refused change as an error, with the place of the value that it would have replaced.
  package func error(for refusal: Refusal) -> StoreError {
    switch refusal {
    case .format(let error): StoreError(.invalid, file: file.name, error)
    case .value(let problem) where document.value[problem.path] == nil: file.error(.badValue(problem))
    case .value(let problem): errors(for: [problem])[0]
    }
  }

  /// What the file was last seen to have, even if that cannot be understood.
  package var bytesAsRead: [UInt8] { sync.brokenBytes ?? sync.copy.lastSeen.bytes }

  /// All that has changed since the file had `original`, saved or not.
  package func diff(since original: [UInt8]) -> String {
    diff(from: original, to: sync.brokenBytes ?? preview().bytes)
  }

  /// What saving would change.
  package var unsavedDiff: String { diff(from: savedBytes, to: preview().bytes) }

  /// Whether the file is closed to others, and so may hold secrets that no rule finds.
  package var isPrivate: Bool { sync.permissions?.isPrivate == true || sync.barrier == .cannotRead }

  /// The diff in the form that `spell` gives it. `wasPrivate` is about a version that one of the texts comes from.
  package func diff(
    from old: [UInt8], to new: [UInt8], wasPrivate: Bool = false,
    spelledBy spell: (UnifiedDiff) -> String = \.description
  ) -> String {
    let text = spell(masker.diff(from: old, to: new, name: file.name, isPrivate: isPrivate || wasPrivate))
    guard text.isEmpty, old != new else { return text }
    return History.Version.invisibleDifference(in: file.name)
  }

  /// Writes the file as the user has it to another place, without blocking.
  package func saveCopy(to copy: ConfigFile, then completion: @escaping @MainActor (StoreError?) -> Void) {
    guard copy.realPath != file.realPath else {
      return completion(copy.error(.copyHasSameName))
    }
    let bytes = preview(preferringMine: true).bytes
    var destination = copy
    destination.isPrivate = file.isPrivate || isPrivate || model?.holdsSecret(bytes) == true
    // A queue of its own, since the file's may be stuck on the very disk that the user is getting away from.
    DiskQueue().submit { [destination] () throws(StoreError) in
      try destination.replace(with: bytes)
    } then: { result in
      if case .failure(let error) = result { completion(error) } else { completion(nil) }
    }
  }
}
