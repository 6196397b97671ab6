import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// The user's own settings of some programs, without secrets and state.
@MainActor
package struct SettingsExport {
  package private(set) var entries: [SettingsFile.Entry] = []
  package private(set) var gaps: [ExportGap] = []

  /// Secrets are found whatever the user's preference for showing them.
  private let workspace: Workspace = Workspace(preferences: OwnSettings.defaults)

  /// Without a `program`, of all that are installed and are not the system's.
  package init(of program: Profile? = nil) {
    for profile in program.map({ [$0] }) ?? Catalogue.shared.installed.filter({ !$0.isSystems }) {
      guard let file = profile.file, profile.backend != nil || fileExists(at: file.path) else { continue }
      do {
        try add(file, of: profile) { $0 }
      } catch {
        gaps.append(ExportGap(program: profile.id, key: "", reason: .unreadable(error.description)))
      }
    }
  }

  /// Of the `chosen` entries, or of all.
  package func text(of chosen: [SettingsFile.Entry]? = nil) -> String {
    SettingsFile(name: "", entries: chosen ?? entries).text(notes: gaps.map(\.text))
  }

  /// `fullKey` gives the name that a key of this file has in the export.
  private mutating func add(_ file: ConfigFile, of profile: Profile, as fullKey: (ConfigPath) -> ConfigPath)
    throws(StoreError)
  {
    let source = try workspace.open(file, program: profile)
    if let failure = source.store.state.value.failure { throw failure }
    let (document, router) = (source.store.document, source.router)
    let isMain = source.session?.isMainFile == true
    let lines = UsersLines(of: document, router: isMain ? router : nil)
    let filter = ExportFilter(for: source, of: profile)
    func leaveOut(_ key: ConfigPath, because reason: ExportGap.Reason) {
      let shown = source.store.messages.masker.masking(name: fullKey(key).description)
      gaps.append(ExportGap(program: profile.id, key: shown, reason: reason))
    }
    for setting in lines.settings {
      let verdict = filter.verdict(on: setting)
      if let reason = verdict.gap { leaveOut(setting.key, because: reason) }
      guard let value = verdict.value else { continue }
      if document.hasOptions(at: setting.key) { leaveOut(setting.key, because: .options) }
      let isText = !document.format.traits.isTextual && value.string.map(Self.mayReadAsOtherType) == true
      let entry = SettingsFile.Entry(
        program: profile.id, key: fullKey(filter.name(of: setting.key)), value: value,
        expansion: setting.expansion ?? (isText ? .literal : nil))
      if SettingsFile.line(of: entry) == nil {
        leaveOut(setting.key, because: .unspellable)
      } else {
        entries.append(entry)
      }
    }
    for key in lines.computed { leaveOut(key, because: .placed) }
    let conditional = ConditionalIncludes(of: profile)
    let files = isMain ? router.flatMap { conditional?.files(in: $0.resolver) } ?? [] : []
    for key in lines.includes where !files.contains(where: { $0.line == key }) { leaveOut(key, because: .include) }
    if case let count = document.otherCommands.count, count > 0 { leaveOut(.root, because: .commands(count)) }
    for (condition, _, path) in files where fileExists(at: path) && ConfigFile(path).realPath != file.realPath {
      try add(ConfigFile(path), of: profile) { conditional?.key($0, under: condition) ?? $0 }
    }
  }

  private static func mayReadAsOtherType(_ text: String) -> Bool {
    (try? ConfigValue(json: text)) != nil || BooleanWord(text) != nil || text.first?.isNumber == true
  }
}
