import KnobsDescription
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Makes the index of an open source, in small steps.
@MainActor
final class SearchIndexBuilder {
  /// Of a file with more settings, only the first are searched.
  static let rowLimit: Int = 10_000
  /// The first sentence of a help says what the setting is for.
  private static let leadLength: Int = 140
  private static let valueLength: Int = 200

  private let source: SearchSource
  private let session: FileSession
  private var columns: [[String]] = SearchIndex.Column.allCases.map { _ in [] }
  private var identities: Set<String> = []
  private var places: [ConfigPath: (names: [String], isInBlock: Bool)] = [:]
  private var pages: ArraySlice<Form.Page>?
  private var rows: ArraySlice<(place: String, setting: any Setting)> = []

  /// The manual of the session must have been read before the first step.
  init(for source: SearchSource, in session: FileSession) {
    self.source = source
    self.session = session
  }

  /// Returns false when there is nothing left to do.
  func takeStep() -> Bool {
    if pages == nil {
      pages = session.store.form.pages[...]
    } else if let row = rows.popFirst() {
      add(row.setting, in: row.place)
    } else if let page = pages?.popFirst() {
      rows = page.declaredKeys.flatMap { group in group.settings.map { (group.title, $0) } }[...]
    } else {
      return false
    }
    return columns[SearchIndex.Column.marks.rawValue].count < Self.rowLimit
  }

  /// `stamp` gives what tells whether the index still holds, from the files that it was made from.
  func finish(stamp: ([String]) -> String) -> SearchIndex {
    while takeStep() {}
    let (profile, format) = (session.profile, session.store.document.format)
    let dependencies = session.dependencies
    let name = profile?.name ?? Folders.abbreviatingHome(source.path)
    let inConfig =
      source.path.hasPrefix(Folders.config + "/") ? String(source.path.dropFirst(Folders.config.count)) : nil
    let names = profile.map { [$0.id, $0.name] } ?? [inConfig ?? source.path.fileName]
    let about = (names + (session.manual.files.descriptions?.about ?? [])).joined(separator: " ")
    let facts: [SearchIndex.Fact: String] = [
      .stamp: stamp(dependencies), .name: name, .icons: profile?.iconNames.joined(separator: "\n") ?? "",
      .about: about.searchableWords(), .family: profile?.id ?? source.path.folder + ":" + format.name,
    ]
    columns[SearchIndex.Column.facts.rawValue] = SearchIndex.Fact.allCases.map { facts[$0] ?? "" }
    columns[SearchIndex.Column.dependencies.rawValue] = dependencies
    return SearchIndex(source: source, columns: TextColumns(columns))
  }

  private func add(_ setting: any Setting, in place: String) {
    guard let key = setting.key, !key.isRoot else { return }
    let (masker, description) = (session.store.messages.masker, setting.description)
    let (identity, isInBlock) = identity(of: key, describedBy: description)
    // Each host could have all of the program's settings.
    guard identities.insert(identity).inserted || setting.isSet else { return }
    let (names, place) = (key.keys.map(masker.masking(name:)), masker.masking(name: place))
    let shownTitle = masker.masking(name: setting.title)
    let help = setting.help ?? ""
    let marks: [SearchIndex.Mark?] = [
      setting.isSet ? .isSet : nil, description.documentation != nil || description.isEnforced ? .isDocumented : nil,
      isInBlock || key.isInItem ? .isMinor : nil,
    ]
    let name = names.last ?? ""
    let title = (key.lastIndex == nil ? shownTitle : name).searchableWords(isName: true)
    let texts: [SearchIndex.Column: String] = [
      .keywords: description.keywords.map { " " + Thesaurus.tellingWords(of: $0).joined(separator: " ") }.joined(
        separator: " |"),
      .title: title,
      .key: name.searchableWords(isName: true) + " " + name.searchableWords().replacing(" ", with: ""),
      .place: (names.dropLast() + [place]).joined(separator: " ").searchableWords(isName: true)
        + names.dropLast().filter { $0 != $0.inLowerCase }.joined(separator: " ").searchableWords(),
      .lead: Self.lead(of: help).searchableWords(),
      .value: setting.searchableValues.map { String($0.prefix(Self.valueLength)) }.joined(separator: " ")
        .searchableWords(),
      .help: help.searchableWords(),
      .shownKey: key.shown, .shownTitle: shownTitle, .shownPlace: place, .shownHelp: help,
      .identity: masker.masking(name: identity), .marks: String(marks.compactMap { $0?.rawValue }),
    ]
    for (column, text) in texts { columns[column.rawValue].append(text) }
  }

  /// A key without its indexes, and without the blocks and sections that the user has named.
  private func identity(of key: ConfigPath, describedBy description: SettingDescription) -> (
    text: String, isInBlock: Bool
  ) {
    let document = session.store.document
    let place = places[key.parent] ?? place(of: key.parent)
    places[key.parent] = place
    let name = document.holdsNamedBlocks(at: key.parent) ? "*" : key.lastKey.map(document.format.folded) ?? ""
    return (
      (place.names + [name]).joined(separator: ".") + " " + (description.documentation ?? "").prefix(40),
      place.isInBlock
    )
  }

  private func place(of table: ConfigPath) -> (names: [String], isInBlock: Bool) {
    let (document, model) = (session.store.document, session.store.model)
    var place: (names: [String], isInBlock: Bool) = ([], false)
    for path in sequence(first: table, next: \.parent).prefix(table.steps.count).reversed() {
      guard let name = path.lastKey, !document.holdsNamedBlocks(at: path) else { continue }
      if document.holdsNamedBlocks(at: path.parent) || model?.setting(at: path)?.provenance == .entry {
        place.isInBlock = true
      } else {
        place.names.append(document.format.folded(name))
      }
    }
    return place
  }

  private static func lead(of help: String) -> String {
    let start = help.prefix(leadLength).prefix { !$0.isNewline }
    return String(start.dropFirst(40).firstRange(of: ". ").map { start[..<$0.lowerBound] } ?? start)
  }
}
