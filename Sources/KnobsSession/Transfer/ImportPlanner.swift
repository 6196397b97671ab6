import KnobsDocument
import KnobsForm
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Turns one program's entries from a file of settings into requests. Nothing in them chooses the file that is written.
@MainActor
struct ImportPlanner {
  private let profile: Profile
  private let workspace: Workspace
  private let main: ConfigSource
  private let fileName: String
  private var bindings: KeyBindingList?
  private var variableLines: VariableLineImport
  /// By condition.
  private var conditionalFiles: [String: String] = [:]

  /// `fileName` is that of the file of settings, and `entries` are all of the program's that will be asked about.
  init(for program: String, entries: [SettingsFile.Entry], from fileName: String, in workspace: Workspace)
    throws(StoreError)
  {
    func refusal(_ cause: TransferError) -> StoreError { StoreError(.invalid, file: fileName, cause) }
    guard let profile = Catalogue.shared[program], profile.isProgram else { throw refusal(.noSuchProgram(program)) }
    guard let file = profile.file else { throw refusal(.hasNoFile(program: profile.name)) }
    guard !profile.needsInstalling else { throw refusal(.notInstalled(program: profile.name)) }
    (self.profile, self.workspace, self.fileName) = (profile, workspace, fileName)
    main = try workspace.openForEditing(file, of: profile)
    variableLines = VariableLineImport(into: main)
    let router = main.router
    bindings = main.bindings
    let variables = entries.filter { bindings?.rules.isKeyed($0.key.parent) == false }.compactMap { entry in
      entry.key.lastKey.map { ($0, entry.value.plainText) }
    }
    bindings?.define(Dictionary(variables.filter { $0.0.hasPrefix("$") }) { $1 })
    for known in router.flatMap({ ConditionalIncludes(of: profile)?.files(in: $0.resolver) }) ?? [] {
      conditionalFiles[known.condition] = known.path
    }
  }

  /// None for an entry that is so already.
  mutating func requests(for entry: SettingsFile.Entry) throws(StoreError) -> [EditRequest] {
    if let lines = variableLines.requests(for: entry) { return lines }
    guard let includes = ConditionalIncludes(of: profile), let (condition, inner) = includes.parts(of: entry.key) else {
      return try requests(setting: entry.key, to: entry, in: main)
    }
    var include: [EditRequest] = []
    if conditionalFiles[condition] == nil,
      let path = includes.newPath(for: condition, besides: Array(conditionalFiles.values))
    {
      conditionalFiles[condition] = path
      let change = RequestedChange.set(Folders.abbreviatingHome(path), as: .argument)
      include = [EditRequest(change, at: includes.line(for: condition), in: main)]
    }
    guard let path = conditionalFiles[condition] else {
      throw StoreError(.invalid, file: fileName, TransferError.hasNoFile(program: profile.name))
    }
    return try include
      + requests(setting: inner, to: entry, in: workspace.openForEditing(ConfigFile(path), of: profile))
  }

  private func requests(setting given: ConfigPath, to entry: SettingsFile.Entry, in source: ConfigSource)
    throws(StoreError) -> [EditRequest]
  {
    let key = sameBinding(as: try source.resolve(given))
    guard !entry.value.allPaths(under: key).contains(where: { UsersLines.isInclude($0, of: profile) }) else {
      throw StoreError(.invalid, file: fileName, TransferError.namesAFile(key))
    }
    let document = source.store.document
    let present = EffectiveValue(of: key, in: source, by: source.resolver()) { nil }.value
    let isRepeated = document.format.traits.isTextual && entry.value.list?.first?.table != nil
    var value = entry.value
    if isRepeated || UsersLines.collects(key, of: profile, in: document.format) {
      let missing = value.items.filter { new in present?.items.contains { Self.areSame($0, new) } != true }
      guard !missing.isEmpty else { return [] }
      // A block that the program ships with, such as i3's bar, was exported too unless it had been replaced.
      let replaced = isRepeated ? profile.shippedValues?[key]?.items.filter { !value.items.contains($0) } ?? [] : []
      let kept = (document.value[key]?.items ?? []).filter { !replaced.contains($0) }
      value = list(kept, at: key, adding: missing, of: value.items)
    } else if let present, Self.areSame(present, value) {
      let meanings = Set([entry.expansion, ExpansionFinder(in: document).expansion(at: key)].compactMap { $0 })
      if meanings.count < 2 { return [] }
    }
    let expansion = document.format.expands ? entry.expansion : nil
    guard let text = value.string, entry.expansion == nil,
      document.value[key]?.list == nil || !document.format.traits.isTextual
    else {
      return [EditRequest(.set(value.description, as: .json, expansion: expansion), at: key, in: source)]
    }
    return [EditRequest(.set(text, as: .argument), at: key, in: source)]
  }

  /// The key under which the program has these keys bound already, which it may spell otherwise.
  private func sameBinding(as key: ConfigPath) -> ConfigPath {
    guard let bindings, bindings.rules.isKeyed(key.parent), let keys = key.lastKey,
      let known = bindings.clash(of: keys, in: KeyBinding.Scope(place: key.parent)), known.isOwn
    else { return key }
    return known.path
  }

  /// A new binding takes the place of the one that has its keys, unless that is `wanted` too.
  private func list(_ old: [ConfigValue], at key: ConfigPath, adding new: [ConfigValue], of wanted: [ConfigValue])
    -> ConfigValue
  {
    var items = old
    for item in new {
      let clash = bindings?.clash(ofItem: item.plainText, in: key)
      if let clash, case let index = clash.path.lastIndex ?? 0, old.indices.contains(index), items[index] == old[index],
        !wanted.contains(old[index])
      {
        items[index] = item
      } else {
        items.append(item)
      }
    }
    return items.count == 1 && items[0].isScalar ? items[0] : .list(items)
  }

  private static func areSame(_ present: ConfigValue, _ wanted: ConfigValue) -> Bool {
    present == wanted || (present.isScalar && wanted.isScalar && present.plainText.hasSameBytes(as: wanted.plainText))
  }
}

extension ConfigValue {
  /// Its own path, and those of all that it holds.
  fileprivate func allPaths(under path: ConfigPath) -> [ConfigPath] {
    [path] + steps.flatMap { self[$0]?.allPaths(under: path.appending($0)) ?? [] }
  }
}
