import KnobsDocument
import KnobsForm
import KnobsPrograms
import KnobsStore

/// Adds the lines that build up a shell variable, such as `PATH`, and leaves those that the file has where they are.
@MainActor
struct VariableLineImport {
  private let source: ConfigSource
  /// The variables that have got a new first line, after which their earlier ones count for nothing.
  private var restarted: Set<ConfigPath> = []

  init(into source: ConfigSource) {
    self.source = source
  }

  /// Nil for an entry that is no such line, and none for one that the file has.
  mutating func requests(for entry: SettingsFile.Entry) -> [EditRequest]? {
    let document = source.store.document
    let key = entry.key.lastIndex == nil ? entry.key : entry.key.parent
    guard document.format.buildsUpVariables, key.steps.count == 1, let text = entry.value.string else { return nil }
    let buildsUp = entry.expansion == .expanded && UsersLines.buildsUp(key, by: text, in: document.format)
    guard buildsUp || entry.key.lastIndex == 0 else { return nil }
    let present = EffectiveValue(of: key, in: source, by: source.resolver()) { nil }.value?.items ?? []
    let isPresent = (present + (document.value[key]?.items ?? [])).contains(entry.value)
    guard !isPresent || restarted.contains(key) else { return [] }
    if !buildsUp { restarted.insert(key) }
    var request = EditRequest(.set(text, as: .argument, expansion: entry.expansion), at: key, in: source)
    request.addsLine = true
    return [request]
  }
}
