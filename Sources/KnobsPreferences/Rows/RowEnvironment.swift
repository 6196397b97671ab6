import KnobsDocument

/// What a row needs of its window.
@MainActor
struct RowEnvironment {
  let store: Store
  let showsKeys: Derived<Bool>

  /// Whether there is too little room for a control beside its title.
  let isNarrow: Derived<Bool>

  var open: (FileSetting) -> Void = { _ in }
  var reveal: (ConfigPath) -> Void = { _ in }
}
