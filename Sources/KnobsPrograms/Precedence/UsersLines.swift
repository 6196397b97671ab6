import KnobsDocument
import KnobsGLib
import KnobsStore

/// The settings that a user has given a program: the values in force that come from their file, or from one that this
/// includes.
package struct UsersLines {
  package struct Setting {
    package let key: ConfigPath
    package var value: ConfigValue
    package let expansion: Expansion?
  }

  package private(set) var settings: [Setting] = []
  /// The keys that name other files, and those whose values only the program can work out.
  package private(set) var includes: [ConfigPath] = []
  package private(set) var computed: [ConfigPath] = []

  /// `router` knows the program's other files.
  package init(of document: ConfigDocument, router: EditRouter?) {
    guard let router else {
      settings = Self.keys(of: document).compactMap { key in document.value[key].map { setting(key, $0, in: document) }
      }
      return
    }
    let files = router.resolver.reading.files.filter { Self.isCarried($0, by: router.resolver) }.uniqued(by: \.realPath)
    let paths = Set(files.map(\.realPath))
    var seen: Set<ConfigPath> = []
    for document in files.compactMap(router.document) {
      for key in Self.keys(of: document) where seen.insert(key).inserted {
        add(key, of: document, among: paths, by: router)
      }
    }
  }

  /// Whether a key makes the program read another file.
  package static func isInclude(_ key: ConfigPath, of profile: Profile) -> Bool {
    key.isAmong(profile.includes?.allKeys ?? [])
  }

  /// Whether the lines of a key add up, so that one more takes nothing away.
  package static func collects(_ key: ConfigPath, of profile: Profile, in format: ConfigFormat) -> Bool {
    let rules = PrecedenceRules(format: format, entry: profile)
    return format.traits.isTextual && format.traits.lists == .repeated && rules.collects(key) && !rules.isReplaced(key)
  }

  private static func keys(of document: ConfigDocument) -> [ConfigPath] {
    let values = document.value
    return values.leafPaths().filter { values[$0]?.table == nil }
  }

  private static func isCarried(_ file: FileReading, by resolver: Resolver) -> Bool {
    guard file.realPath != resolver.own.realPath else { return true }
    let isInHome = file.path.hasPrefix(Folders.home + "/")
    let isIncluded = file.includers.contains { $0.realPath == resolver.own.realPath }
    guard resolver.isRead(file), file.scope.isEmpty, isInHome || (isIncluded && !file.path.hasPrefix("/etc/")) else {
      return false
    }
    guard file.path.matches(anyOf: resolver.rules.includes.shared.flatMap(\.expansions)) else { return true }
    // Of the scripts that a shell reads, those with the name of a startup file are the user's.
    return isInHome && FileIdentifier().formatName(of: file.path) == resolver.rules.entry?.formatName
  }

  private mutating func add(
    _ key: ConfigPath, of document: ConfigDocument, among paths: Set<String>, by router: EditRouter
  ) {
    guard !key.isAmong(router.resolver.rules.includes.allKeys) else { return includes.append(key) }
    let resolution = router.resolver.resolve(key)
    guard !resolution.lines.isEmpty else {
      // A list of blocks has no line of its own.
      settings += document.value[key].map { [setting(key, $0, in: document)] } ?? []
      return
    }
    let own = resolution.contributors.filter { $0.relation == .same && paths.contains($0.place.realPath) }
    guard let last = own.last(where: { $0.assignment.key == key && $0.assignment.isValue }) else { return }
    let home = router.document(of: last.assignment.file) ?? document
    if resolution.isAdditive {
      settings.append(setting(key, ofLines: own, in: home))
    } else if let value = resolution.value {
      settings.append(setting(key, value, in: home))
    } else if resolution.outcome == .unknown {
      computed.append(key)
    }
  }

  private func setting(_ key: ConfigPath, _ value: ConfigValue, in document: ConfigDocument) -> Setting {
    let parts = document.value[key]?.list?.indices.map { key.appending(.index($0)) } ?? [key]
    let expansions = parts.compactMap(document.expansion)
    return Setting(key: key, value: value, expansion: expansions.contains(.expanded) ? .expanded : expansions.first)
  }

  /// The lines that build up a variable become one, since a list would be an array there.
  private func setting(_ key: ConfigPath, ofLines lines: [Resolution.Line], in document: ConfigDocument) -> Setting {
    let values = lines.compactMap(\.value)
    var setting = setting(key, values.count == 1 ? values[0] : .list(values), in: document)
    guard values.count > 1, setting.expansion == .expanded, let name = key.lastKey,
      let use = PCREPattern(#"\$(?:\#(name)\b|\{\#(name)\})"#),
      values.dropFirst().allSatisfy({ use.isFound(in: $0.plainText) })
    else { return setting }
    let whole = values.dropFirst().reduce(values[0].plainText) { earlier, line in
      earlier.utf8.count > 1 << 16 ? earlier : use.replacing(in: line.plainText) { _ in earlier } ?? earlier
    }
    setting.value = .string(whole)
    return setting
  }
}
