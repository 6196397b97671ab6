import KnobsDocument
import KnobsGLib

/// Finds the settings in the text of one manual page.
package struct ManualPageReader {
  private static let helpLimit: Int = 6000
  private static let depthLimit: Int = 4
  private static let placeholder: PCREPattern = "<[^>]+>"
  /// The target of a link within the page, which Sphinx spells out.
  private static let anchor: PCREPattern = #" <#[\w.-]+>"#
  /// Lines that only repeat what a row shows by itself.
  private static let fields: PCREPattern =
    #"(?i)^(?:typeof|type|default|• value type|• default value): [^\n]{0,60}$|\AType: .*\nDefault: .*\z"#

  private let rule: ManualPageRule
  private let tags: ManualTermReader
  private let empty: ConfigDocument

  package init(_ rule: ManualPageRule, format: ConfigFormat, negation: String? = nil) {
    self.rule = rule
    let traits = format.traits
    let hasSeparator = traits.isTextual && !traits.separatesByBlanks
    let allowsBlanks = hasSeparator && rule.prefix.isEmpty
    tags = ManualTermReader(rule: rule, negation: negation, allowsBlanks: allowsBlanks)
    empty = ConfigDocument(emptyIn: format)
  }

  /// The page that a page of roff only points to, such as `man5/other.5`.
  package static func redirection(in page: String) -> String? {
    RoffReader.redirection(in: page)
  }

  /// A page that begins with a tag is HTML, and any other roff.
  package func entries(in page: String) -> [ManualEntry] {
    let chapters = ManualSection.all(in: Self.paragraphs(of: page))
    return chapters.filter(rule.covers).flatMap { chapter -> [ManualEntry] in
      let definitions = ManualDefinition.all(in: chapter)
      guard !definitions.isEmpty else { return [] }
      let tables = tables(of: chapter, among: chapters)
      return definitions.flatMap { definition in
        let heading = chapter.headings.dropLast(definition.fillsChapter ? 1 : 0).last
        let topic = heading.flatMap(ManualSection.topic)
        return entries(of: definition, tables: tables, topic: topic, depth: 0)
      }
    }
  }

  private var traits: FormatTraits { empty.format.traits }

  /// In a file of flags, the dashes are part of a key.
  private var keepsPrefix: Bool { !traits.keyStart.isEmpty && rule.prefix.hasPrefix(traits.keyStart) }

  private static func paragraphs(of page: String) -> [ManualParagraph] {
    let start = page.unicodeScalars.first { $0.value > 0x20 && $0 != "\u{FEFF}" }
    if start == "<" { return HTMLReader.paragraphs(of: page) }
    return RoffReader.paragraphs(of: page)
  }

  private func tables(of chapter: ManualSection, among page: [ManualSection]) -> [[String]] {
    guard rule.tables.isEmpty else { return rule.tables }
    guard traits.tableDepth > 0, !traits.separatesByBlanks else { return [[]] }
    guard let section = chapter.section(spelledAsIn: page) else { return [[]] }
    return section.split(separator: ", ").map { [String($0)] }
  }

  private func entries(of definition: ManualDefinition, tables: [[String]], topic: String?, depth: Int) -> [ManualEntry]
  {
    // The title over an example of what is skipped is no key.
    let example = definition.body.first.flatMap { $0.kind == .code ? String($0.plain.prefix { $0 != " " }) : nil }
    guard example?.matches(anyOf: rule.skipped) != true else { return [] }
    let tagged = tags.keys(in: definition.tag)
    let wanted = tagged.filter { !$0.name.matches(anyOf: rule.skipped) }
    let keys = wanted.uniqued(by: \.name)
    let help = Self.help(of: definition)
    var found = keys.compactMap { key -> ManualEntry? in
      let clues = clues(for: key, among: tagged, in: definition)
      let paths = tables.map { path(of: keepsPrefix ? rule.prefix + key.name : key.name, in: $0) }
      guard let name = paths.first?.last, !help.isEmpty else { return nil }
      let parents = paths.map { Array($0.dropLast()) }
      var entry = ManualEntry(tables: parents, key: name, help: help)
      entry.topic = topic
      entry.fallback = clues.fallback
      entry.kind = clues.kind
      entry.choices = clues.choices
      if tagged.allSatisfy({ $0.name != key.name || $0.isNegated }) { entry.marks = [.describesOff] }
      return entry
    }
    // Under "advice.*", under a tag that is skipped, and with the prefix, an inner list is of keys. Else it is of values.
    let isSkipped = keys.isEmpty && !tagged.isEmpty
    let family = found.first { $0.key == "*" }?.tables
    let listsKeys = family != nil || isSkipped || !rule.prefix.isEmpty
    guard listsKeys, depth < Self.depthLimit else { return found }
    let outer = family ?? tables
    for inner in definition.inner {
      found += entries(of: inner, tables: outer, topic: topic, depth: depth + 1)
    }
    return found
  }

  /// The format tells which dots of a name part its keys.
  private func path(of name: String, in table: [String]) -> [String] {
    let pattern = Self.placeholder.replacing(in: name) { _ in "*" } ?? name
    let steps = table + pattern.split(separator: ".").map(String.init)
    guard steps.count > table.count + 1 else { return steps }
    let path = ConfigPath(steps.map { .key($0) })
    return ((try? empty.resolve(path)) ?? path).keys
  }

  private func clues(for key: ManualTermKey, among tagged: [ManualTermKey], in definition: ManualDefinition)
    -> ManualValueHints
  {
    let spellings = tagged.filter { $0.name == key.name }
    let isFlag = !rule.prefix.isEmpty && tagged.allSatisfy(\.argument.isEmpty)
    guard isFlag else {
      let fullest = spellings.first { !$0.argument.isEmpty } ?? key
      let names = tagged.map(\.name).uniqued()
      return ManualValueHints(for: fullest, among: names, in: definition)
    }
    // A manual names the spelling that changes something.
    let presumed = spellings.count == 1 ? key.isNegated : nil
    let word = BooleanWord(traits.wordForTrue)
    return ManualValueHints(flagIn: definition, presumed: presumed, word: word)
  }

  private static func help(of definition: ManualDefinition) -> String {
    var help = ""
    var last: ManualParagraph.Kind?
    for paragraph in definition.body.dropFirst(definition.hasSample ? 1 : 0) {
      guard help.utf8.count < helpLimit else { return help + "\n\n…" }
      let text = anchor.replacing(in: paragraph.plain) { _ in "" } ?? paragraph.plain
      guard !fields.isFound(in: text) else { continue }
      if let last { help += separator(after: help, of: last, before: paragraph) }
      help += text
      last = paragraph.kind
    }
    return help
  }

  private static func separator(after help: String, of kind: ManualParagraph.Kind, before next: ManualParagraph)
    -> String
  {
    guard next.kind == .text, kind != .code else { return "\n\n" }
    if kind == .tag { return ": " }
    let isOpen = help.utf8.last?.isOne(of: ".:!?") == false
    return isOpen && next.marked.utf8.first?.isLowercase == true ? " " : "\n\n"
  }
}
