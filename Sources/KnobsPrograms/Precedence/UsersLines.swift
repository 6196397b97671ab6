import KnobsDocument
import KnobsGLib
import KnobsStore

/// The settings that a user has given a program: the values in force that come from their file, or from one that this
/// includes.
package struct UsersLines {
  package struct Setting {
    package let key: ConfigPath
    package let value: ConfigValue
    package let expansion: Expansion?
    /// Its place among all lines that the program reads.
    var position: Int = 0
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
    // A value may use those above it, and a line such as mpv's `profile` undoes them.
    settings.sort { $0.position < $1.position }
  }

  /// Whether a key makes the program read another file.
  package static func isInclude(_ key: ConfigPath, of profile: Profile) -> Bool {
    key.isAmong(profile.includes.map { $0.allKeys + $0.unfollowedKeys } ?? [])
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

  /// Whether a value goes on from the one that its variable has, as a new `PATH` does.
  package static func buildsUp(_ key: ConfigPath, by text: String, in format: ConfigFormat) -> Bool {
    guard format.buildsUpVariables, key.parent.isRoot, let name = key.lastKey else { return false }
    return PCREPattern(#"\$(?:\Q\#(name)\E\b|\{\Q\#(name)\E[}:])"#)?.isFound(in: text) == true
  }

  private mutating func add(
    _ key: ConfigPath, of document: ConfigDocument, among paths: Set<String>, by router: EditRouter
  ) {
    guard !key.isAmong(router.resolver.rules.includes.allKeys) else { return includes.append(key) }
    let resolution = router.resolver.resolve(key)
    guard !resolution.lines.isEmpty else {
      // A list of blocks has no line of its own.
      let position = settings.last?.position ?? 0
      settings += document.value[key].map { [setting(key, $0, in: document, at: position)] } ?? []
      return
    }
    let own = resolution.contributors.filter { $0.relation == .same && paths.contains($0.place.realPath) }
    guard let last = own.last(where: { $0.assignment.key == key && $0.assignment.isValue }) else {
      if resolution.outcome == .unknown { computed.append(key) }
      return
    }
    let home = router.document(of: last.assignment.file) ?? document
    if resolution.isAdditive, own.count > 1, home.format.buildsUpVariables {
      addEach(of: own, for: key, by: router)
    } else if resolution.isAdditive {
      let values = own.compactMap(\.value)
      settings.append(setting(key, values.count == 1 ? values[0] : .list(values), in: home, at: last.position))
    } else if let value = resolution.value {
      settings.append(setting(key, value, in: home, at: last.position))
    } else if resolution.outcome == .unknown {
      computed.append(key)
    }
  }

  /// The lines that build up a variable keep their places among the others, each under its index.
  private mutating func addEach(of lines: [Resolution.Line], for key: ConfigPath, by router: EditRouter) {
    for (index, line) in lines.enumerated() {
      guard let value = line.value, value.isScalar, let document = router.document(of: line.assignment.file) else {
        computed.append(key.appending(.index(index)))
        continue
      }
      let expansion = ExpansionFinder(in: document).expansion(at: line.assignment.source.path)
      settings.append(
        Setting(key: key.appending(.index(index)), value: value, expansion: expansion, position: line.position))
    }
  }

  private func setting(_ key: ConfigPath, _ value: ConfigValue, in document: ConfigDocument, at position: Int = 0)
    -> Setting
  {
    Setting(key: key, value: value, expansion: ExpansionFinder(in: document).expansion(at: key), position: position)
  }
}
