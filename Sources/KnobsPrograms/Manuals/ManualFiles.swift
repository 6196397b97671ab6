import KnobsDocument
import KnobsGLib
import KnobsManual
import KnobsStore

/// Which installed files tell of a config file's settings, and how each is to be read.
package struct ManualFiles: Sendable {
  package private(set) var conventions: KeyConventions
  /// The first page that the profile names, if none of them is installed.
  package private(set) var missingPage: String?
  private let format: ConfigFormat
  private let profile: Profile?
  /// Those that the profile describes itself.
  private let settings: [ManualEntry]
  private var pages: [(path: String, rule: ManualPageRule)] = []
  private var examples: [String] = []
  private let options: OptionReader?

  package init(for file: ConfigFile, format: ConfigFormat, profile: Profile?) {
    self.format = format
    self.profile = profile
    var conventions = profile?.conventions ?? KeyConventions()
    let named = profile?.manualPages ?? []
    let example = profile?.examples.firstNonNil { ManualLocator.files(at: $0, for: file.path).first }
    if let example { examples = [example] }
    settings = profile?.settings.flatMap(\.entries) ?? []
    options = profile.map { OptionReader(of: $0, for: file.path) }
    conventions.isGuessed = named.isEmpty && example == nil && settings.isEmpty && options?.programs.isEmpty != false
    self.conventions = conventions
    for page in named {
      if page.files.isEmpty || file.path.matches(anyOf: page.files) { add(page, for: file) }
    }
    let missingExample = example == nil ? profile?.examples.first : nil
    if pages.isEmpty { missingPage = named.first?.name ?? missingExample }
    // What the profile describes by itself is not all that there is.
    if missingPage != nil, example == nil { self.conventions.unlisted.append("*") }
    guard conventions.isGuessed, format.foreignReason == nil else { return }
    let names = Self.guesses(for: file, format: format)
    let guess = names.firstNonNil { ManualLocator.pages(named: $0 + "(5)", for: file.path).first }
    if let guess { pages = [(guess.path, ManualPageRule())] }
  }

  package var isEmpty: Bool { sources.isEmpty && settings.isEmpty }

  private var files: [String] { pages.map(\.path) + examples }
  private var sources: [String] { files + (options?.programs ?? []) }

  /// That of the first page, as in `foot.ini(5)`, or of the example.
  package var name: String? {
    guard let file = files.first else { return nil }
    let parts = ManualLocator.unpackedName(of: file).split(separator: ".")
    guard let section = parts.last, Int(section) != nil else { return parts.joined(separator: ".") }
    return parts.dropLast().joined(separator: ".") + "(\(section))"
  }

  /// It may take a moment, but only the first time for each version of the files.
  package func read() -> Manual? {
    guard !isEmpty else { return nil }
    let cache = ManualCache(files: sources, recipe: [format.name, profile?.text ?? ""] + (options?.environment ?? []))
    if let entries = cache.read() { return Manual(entries, format: format) }
    let reported = options?.read(format: format)
    let corrections = try? profile?.corrections
    let documented = documentedEntries(with: corrections)
    let entries = reported?.applied(to: documented).map { corrections?.withoutUnknownDefault($0) ?? $0 }
    let manual = Manual(entries ?? documented, format: format)
      .arranged(under: profile?.topics.entries.map { ($0.key, $0.value) } ?? [])
    let isWorthKeeping = !sources.isEmpty && (options == nil || reported != nil)
    if isWorthKeeping { cache.write(manual.entries) }
    return manual
  }

  private func documentedEntries(with corrections: ManualCorrections?) -> [ManualEntry] {
    var manual = Manual(pages.flatMap(entries) + settings, format: format)
    for text in examples.compactMap(ManualLocator.text(ofFile:)) {
      manual.merge(example: ExampleFileReader.entries(in: text, format: format))
    }
    let offWord = BooleanWord(format.traits.wordForTrue)?.word(for: false) ?? "false"
    return manual.entries.map { corrections?.applied(to: $0, offWord: offWord) ?? $0 }
  }

  private func entries(ofPage path: String, rule: ManualPageRule) -> [ManualEntry] {
    let reader = ManualPageReader(rule, format: format, negation: conventions.negation)
    return ManualLocator.text(ofFile: path).map(reader.entries) ?? []
  }

  /// A pattern leaves out the pages that an earlier item has.
  private mutating func add(_ page: ManualPageSpec, for file: ConfigFile) {
    let taken = page.name.contains("*") ? pages.map(\.path) : []
    for found in ManualLocator.pages(named: page.name, for: file.path) where !taken.contains(found.path) {
      var rule = page.rule
      let values = ["page": found.variable]
      rule.tables = rule.tables.map { table in table.map { $0.filling(values) } }
      pages.append((found.path, rule))
    }
  }

  /// `pulse/daemon.conf` has pulse-daemon.conf(5), `wofi/config` wofi(5), and a drop-in the page of its main file.
  private static func guesses(for file: ConfigFile, format: ConfigFormat) -> [String] {
    var names = file.path.pathComponents.map { String($0.drop { $0 == "." }) }
    guard var name = names.popLast() else { return [] }
    if let outer = names.last, outer.hasSuffix(".d"), outer.dropLast(2).contains(".") {
      name = String(names.removeLast().dropLast(2))
    }
    let folder = names.last ?? ""
    let parts = name.split(separator: ".").map(String.init)
    var guesses = ["\(folder)-\(name)", name]
    if ["config", "settings", folder, folder + "rc"].contains(parts.first) {
      guesses += [folder, folder + ".conf"]
    }
    if let ending = parts.dropFirst().last {
      guesses.append("\(format.name).\(ending)")
    }
    return guesses.filter { !Glob.hasWildcards($0) && $0 != "config" }
  }
}
