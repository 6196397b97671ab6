import KnobsDocument

/// What the file's grammar settles by itself: which tables hold blocks that the user names, such as hosts.
package struct GrammarSource: DescriptionSource {
  private static let table: Variant = Variant(.table, authority: .advice)

  package init() {}

  package func description(of place: Place, in file: DescribedFile, after known: Description) -> Description {
    var description = Description()
    guard let key = place.path.lastKey, file.traits.isTextual else {
      return description
    }
    if file.document.holdsNamedBlocks(at: place.path.parent) {
      description.standing = .entry
    } else if place.path.parent.isRoot, file.traits.blockKeys.contains(key) {
      description.standing = .named
    }
    let isBlock = description.standing != nil || file.document.holdsNamedBlocks(at: place.path)
    guard isBlock, place.value?.list == nil, place.value?.isScalar != true else {
      return description
    }
    description.variants = [Self.table]
    description.likeliest = Self.table
    return description
  }

  package func description(ofTable table: Place.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    if table.path.isRoot { description.named = file.traits.blockKeys }
    return description
  }
}
