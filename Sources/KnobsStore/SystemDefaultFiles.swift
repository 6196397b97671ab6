import KnobsDocument

/// The files that lie between an app's defaults and its user's file. They are followed, and never written.
@MainActor
final class SystemDefaultFiles {
  /// Takes each file, the least important first, and returns the problems of each.
  typealias Use = ([ConfigDocument]) -> [[ValueProblem]]

  private(set) var problems: [StoreError] = []
  private let stores: [Store]

  /// The first of `files` wins. `didChange` is called after each later `use`.
  init(_ files: [ConfigFile], format: ConfigFormat, isLive: Bool, use: @escaping Use, didChange: @escaping () -> Void) {
    stores = files.reversed().map { file in
      let store = Store(
        FileBackend(file), format: StoredAppFileFormats.format(ofFileAt: file.path) ?? format, isLive: isLive,
        keepsLastGood: isLive)
      store.saveMode <~ .manually
      return store
    }
    read(through: use)
    for store in stores {
      store.state.map { Pair($0.values, $0.failure) }.subscribe(self) { files, _, _ in
        files.read(through: use)
        didChange()
      }
    }
  }

  private func read(through use: Use) {
    let found = use(stores.map(\.document))
    problems = zip(stores, found).flatMap { store, problems in
      store.state.value.failure.map { [$0] } ?? store.messages.errors(for: problems)
    }
  }
}
