import KnobsDocument
import KnobsPrograms
import KnobsStore

/// Decides what of one program's settings travels.
@MainActor
struct ExportFilter {
  private let source: ConfigSource
  private let profile: Profile
  private let state: [String]
  private let shipped: ConfigValue?
  /// The items of lists that hold only in a mode, which an earlier line starts.
  private let placed: [KeyBinding]
  private let bindings: KeyBindingList?
  private let unreadable: [ConfigPath]

  init(for source: ConfigSource, of profile: Profile) {
    (self.source, self.profile) = (source, profile)
    (state, shipped) = (source.session?.descriptions?.state ?? [], profile.shippedValues)
    bindings = source.bindings
    placed = bindings?.all.filter { $0.scope.mode != nil } ?? []
    unreadable = source.store.document.nonUTF8Paths
  }

  /// What travels of a setting, and why not all of it. What the program ships with, or notes for itself, is not the user's.
  func verdict(on setting: UsersLines.Setting) -> (value: ConfigValue?, gap: ExportGap.Reason?) {
    let (key, masker) = (setting.key, source.store.messages.masker)
    guard shipped?[key] != setting.value, !key.isAmong(state) else { return (nil, nil) }
    guard !UsersLines.isInclude(key, of: profile) else { return (nil, .include) }
    guard bindings?.rules.dependsOnPlace(key) != true else { return (nil, .placed) }
    // It shares its name with a block.
    guard profile.backend != nil || key.lastKey == key.lastKey?.withoutBrackets else { return (nil, .placed) }
    guard !unreadable.contains(where: key.overlaps) else { return (nil, .unspellable) }
    guard masker.masking(name: key.description) == key.description else { return (nil, .secret) }
    guard UsersLines.collects(key, of: profile, in: source.store.document.format) else {
      return masker.masking(setting.value, at: key) == setting.value ? (setting.value, nil) : (nil, .secret)
    }
    let own = setting.value.items.filter { $0.table != nil || shipped?[key]?.items.contains($0) != true }
    let harmless = own.filter { masker.masking($0, at: key) == $0 }
    let free = withoutPlaced(harmless, at: key)
    let value: ConfigValue? = free.count > 1 || free.first?.table != nil ? .list(free) : free.first
    return (value, harmless.count < own.count ? .secret : free.count < own.count ? .placed : nil)
  }

  /// A binding in a block of options goes by the name that it would have on a line of its own.
  func name(of key: ConfigPath) -> ConfigPath {
    guard key.parent.lastKey?.hasPrefix("--") == true, let binding = bindings?.all.first(where: { $0.path == key })
    else { return key }
    return binding.scope.place.appending(.key(binding.keys))
  }

  private func withoutPlaced(_ items: [ConfigValue], at key: ConfigPath) -> [ConfigValue] {
    var inModes = placed.filter { $0.path.starts(with: key) }
    return items.filter { item in
      let parts = bindings?.parts(ofItem: item.plainText)
      guard let index = inModes.firstIndex(where: { $0.keys == parts?.keys && $0.action == parts?.action }) else {
        return true
      }
      inModes.remove(at: index)
      return false
    }
  }
}

extension ConfigSource {
  /// Those that its program has now. Nil if the profile names none.
  var bindings: KeyBindingList? {
    session?.descriptions?.bindings.map { KeyBindingList($0, in: store.document, router: router) }
  }
}

extension ConfigValue {
  /// Those of a list, or else the value by itself.
  var items: [ConfigValue] { list ?? [self] }
}
