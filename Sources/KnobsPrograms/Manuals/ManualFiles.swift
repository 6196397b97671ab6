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
  package let descriptions: ProfileDescriptions?
  private var pages: [(path: String, rule: ManualPageRule)] = []
  /// Whether its pages are those of a command that the file may be for.
  private var isOfCommand: Bool = false
  private var examples: [String] = []
  private let options: OptionReader?

  package init(for file: ConfigFile, format: ConfigFormat, profile: Profile?) {
    self.format = format
    self.profile = profile
    let descriptions = try? profile?.descriptions
    self.descriptions = descriptions
    var conventions = KeyConventions(
      negation: profile?.negation, top: profile?.top, unlisted: descriptions?.unlisted ?? [])
    let named = descriptions?.manualPages ?? []
    let example = descriptions?.examples.firstNonNil { ManualLocator.files(at: $0, for: file.path).first }
    if let example { examples = [example] }
    options = profile.map { OptionReader(descriptions?.optionQueries ?? [], of: $0, for: file.path) }
    let hasSettings = descriptions?.settings.isEmpty == false
    conventions.isGuessed = named.isEmpty && example == nil && !hasSettings && options?.programs.isEmpty != false
    self.conventions = conventions
    for page in named {
      if page.files.isEmpty || file.path.matches(anyOf: page.files) { add(page, for: file) }
    }
    let missingExample = example == nil ? descriptions?.examples.first : nil
    if pages.isEmpty { missingPage = named.first?.name ?? missingExample }
    // What the profile describes by itself is not all that there is.
    if missingPage != nil, example == nil { self.conventions.unlisted.append("*") }
    if conventions.isGuessed, format.foreignReason == nil, profile?.backend == nil { guessPages(for: file) }
  }

  package var isEmpty: Bool { sources.isEmpty && descriptions?.settings.isEmpty != false }

  private var files: [String] { pages.map(\.path) + examples }
  /// All that the answer is read from.
  package var sources: [String] { files + (options?.programs ?? []) }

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
    let corrections = descriptions?.corrections
    let documented = documentedEntries(with: corrections, shown: reported?.examples ?? [])
    let entries = reported?.applied(to: documented).map { corrections?.withoutUnknownDefault($0) ?? $0 }
    let manual = Manual(entries ?? documented, format: format)
      .arranged(under: descriptions?.pages ?? [])
    let isWorthKeeping = !sources.isEmpty && (options == nil || reported != nil)
    if isWorthKeeping { cache.write(manual.entries) }
    return manual
  }

  /// `shown` are the examples that the program has printed.
  private func documentedEntries(with corrections: ManualCorrections?, shown: [String]) -> [ManualEntry] {
    var manual = Manual(pages.flatMap(entries) + (descriptions?.settings.flatMap(\.entries) ?? []), format: format)
    for text in examples.compactMap(ManualLocator.text(ofFile:)) + shown {
      manual.merge(example: ExampleFileReader.entries(in: text, format: format))
    }
    let offWord = BooleanWord(format.traits.wordForTrue)?.word(for: false) ?? "false"
    return manual.entries.map { corrections?.applied(to: $0, offWord: offWord) ?? $0 }
  }

  private func entries(ofPage path: String, rule: ManualPageRule) -> [ManualEntry] {
    let reader = ManualPageReader(rule, format: format, negation: conventions.negation)
    let entries = ManualLocator.text(ofFile: path).map(reader.entries) ?? []
    return isOfCommand ? entries.map(CommandOptions.marked) : entries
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

  private mutating func guessPages(for file: ConfigFile) {
    func first(of names: [String], in sections: [Int]) -> String? {
      names.firstNonNil { name in
        sections.firstNonNil { ManualLocator.pages(named: "\(name)(\($0))", for: file.path).first?.path }
      }
    }
    let names = ManualNames(for: file.path, format: format.name)
    if let page = first(of: names.ofFile, in: [5]) {
      pages = [(page, ManualPageRule())]
    } else if let page = first(of: (profile?.commands.map(\.fileName) ?? []) + names.ofCommand, in: [1, 8]) {
      (pages, isOfCommand) = (CommandOptions.rules.map { (page, $0) }, true)
    }
  }
}
