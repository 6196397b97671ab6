import KnobsDocument

/// Words what a store has as errors and diffs, with secrets hidden.
@MainActor
package struct StoreMessages {
  let store: Store

  package var masker: SecretMasker { store.model?.masker ?? SecretMasker(format: store.document.format, isSecret: nil) }

  /// Whether the file is closed to others, and so may hold secrets that no rule finds.
  package var isPrivate: Bool { status.permissions?.isPrivate == true || status.restriction == .cannotRead }

  /// What the source was last seen to have, even if that cannot be parsed.
  package var bytesAsRead: [UInt8] { status.brokenBytes ?? store.sync.copy.lastSeen.bytes }
  /// The bytes that were last read or saved.
  package var savedBytes: [UInt8] { store.sync.copy.saved?.bytes ?? [] }
  /// What saving would make of the source.
  package var preview: ConfigDocument { store.sync.copy.preview(preferringMine: false).document }

  package func error(_ message: some Message, at place: SourceLocation? = nil) -> StoreError {
    StoreError(.invalid, file: name, at: store.backend.isFile ? place : nil, message)
  }

  /// As in `FILE:LINE`.
  package func place(line: Int) -> String { store.backend.isFile ? "\(store.backend.path):\(line)" : name }

  /// Bad values as errors, with their places in the file.
  package func errors(for problems: [ValueProblem]) -> [StoreError] {
    let spelled = problems.map { ValueProblem(at: store.model?.spelling(of: $0.path) ?? $0.path, $0.message) }
    return zip(spelled, store.document.locations(of: spelled.map(\.path))).map {
      error(ChangeError.badValue($0), at: $1)
    }
  }

  /// A refused change as an error, with the place of the value that it would have replaced.
  package func error(for refusal: Refusal) -> StoreError {
    switch refusal {
    case .format(let error): StoreError(.invalid, file: name, error)
    case .value(let problem) where store.document.value[problem.path] == nil: error(ChangeError.badValue(problem))
    case .value(let problem): errors(for: [problem])[0]
    }
  }

  /// What a program has said about a whole text, or about the file as it is.
  package func errors(for diagnostics: [CheckDiagnostic], about bytes: [UInt8]? = nil) -> [StoreError] {
    let texts = masker.masking(diagnostics: diagnostics.map(\.words), about: bytes ?? store.document.bytes)
    return zip(diagnostics, texts).map { diagnostic, words in
      let place = bytes == nil ? diagnostic.line.map { SourceLocation(line: $0, column: 1) } : nil
      return error(
        CheckRefusal(program: store.saveCheck?.program ?? "", words: words, key: .root, value: nil), at: place)
    }
  }

  /// A program may repeat the line that it cannot read.
  package func hidingSecrets(in words: String) -> String {
    masker.masking(diagnostics: [words], about: store.document.bytes)[0]
  }

  /// All that has changed since the source had `original`, saved or not.
  package func diff(since original: [UInt8]) -> String {
    let others = store.linked.members.map { $0.store.messages.diff(since: $0.original) }
    return diff(from: original, to: status.brokenBytes ?? preview.bytes) + others.joined()
  }

  /// What saving would change.
  package var unsavedDiff: String {
    diff(from: savedBytes, to: preview.bytes) + store.linked.stores.map(\.messages.unsavedDiff).joined()
  }

  /// The diff in the form that `spell` gives it. `wasPrivate` is about a version that one of the texts comes from.
  package func diff(
    from old: [UInt8], to new: [UInt8], wasPrivate: Bool = false,
    spelledBy spell: (UnifiedDiff) -> String = \.description
  ) -> String {
    let text = spell(masker.diff(from: old, to: new, name: name, isPrivate: isPrivate || wasPrivate))
    return text.isEmpty && old != new ? History.Version.invisibleDifference(in: name) : text
  }

  private var name: String { store.backend.name }
  private var status: BackendStatus { store.sync.status }
}
