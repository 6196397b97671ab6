import KnobsDescription
import KnobsDocument

/// What a profile calls its program's keys, and which pages it puts them on.
package struct ProfileOutline: DescriptionSource {
  private let glossary: [String: String]
  private let pages: [(title: String, patterns: [String])]

  package init(_ descriptions: ProfileDescriptions) {
    glossary = Dictionary(descriptions.titles.map { ($0.key.lowercased(), $0.value) }) { first, _ in first }
    pages = descriptions.pages
  }

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    guard !glossary.isEmpty, let key = place.path.lastKey else { return SettingDescription() }
    return SettingDescription(title: TitleFormatter.readable(key, glossary: glossary))
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    description.glossary = glossary
    if table.path.isRoot { description.pageRules = pages }
    return description
  }
}
