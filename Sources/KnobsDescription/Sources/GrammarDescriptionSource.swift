import KnobsDocument

/// What the file's grammar settles by itself: which tables hold blocks that the user names, such as hosts.
package struct GrammarDescriptionSource: DescriptionSource {
  private static let table: Variant = Variant(.table, authority: .advisory)

  package init() {}

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    guard let key = place.path.lastKey, file.traits.isTextual else { return description }
    if file.document.holdsNamedBlocks(at: place.path.parent) {
      description.keyStatus = .entry
    } else if place.path.parent.isRoot, file.traits.blockKeys.contains(key) {
      description.keyStatus = .named
    }
    let isBlock = description.keyStatus != nil || file.document.holdsNamedBlocks(at: place.path)
    guard isBlock, place.value?.list == nil, place.value?.isScalar != true else { return description }
    description.variants = [Self.table]
    description.likeliest = Self.table
    return description
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    if table.path.isRoot { description.named = file.traits.blockKeys }
    return description
  }
}
