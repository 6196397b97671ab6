/// The widgets that a block of rasi is for, however its name spells them.
struct RasiSelectors: Equatable {
  private let widgets: Set<[Substring]>

  init(_ name: String) {
    widgets = Set(name.split(separator: ",").map { $0.split { $0 == " " || $0 == "." || $0 == "#" } })
  }

  var areValid: Bool {
    let names = widgets.joined().map(String.init)
    return names == ["*"]
      || (!names.isEmpty
        && names.allSatisfy { $0.isWord() && $0.utf8.first?.isLetter == true && !$0.holds(anyOf: "_") })
  }

  /// The line further down that would take the place of a property: in a block for the same widget, or a theme.
  static func overridingLine(of change: ProposedChange) -> Doubt? {
    let (site, keys) = (change.site, change.edit.path.keys)
    guard change.newValue != nil, keys.count == 2, keys[0] != RasiParser.configuration, let block = site.root[keys[0]]
    else { return nil }
    let place = (block[keys[1]] ?? block).span.upperBound
    let own = RasiSelectors(keys[0]).widgets
    let rivals = site.root.keys.filter { $0 != keys[0] && own.isSubset(of: RasiSelectors($0).widgets) }
    let lines = rivals.compactMap { site.root[$0]?[keys[1]] } + (site.root[RasiParser.theme]?.plainValues ?? [])
    let winner = lines.map(\.entry.lowerBound).filter { $0 > place }.max()
    return winner.map { .wouldLoseToLine(site.text.line(at: $0)) }
  }
}
