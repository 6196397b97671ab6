/// The settings of some groups of rows. Each is made when its row is first shown, and kept while it suits.
@MainActor
final class GroupSettings<Root: Codable & Equatable> {
  private struct Position: Hashable {
    let group: Int
    let row: Int
  }

  private let declared: [Group<Root>]
  private let scope: StructScope<Root>
  private var settings: [Position: any Setting] = [:]

  init(_ groups: [Group<Root>], in scope: StructScope<Root>) {
    declared = groups
    self.scope = scope
  }

  /// The groups that have a row to show for the present value.
  func groups() -> [Form.Group] {
    let root = scope.value.value
    return declared.enumerated().compactMap { number, group in
      let shown = group.rows.enumerated().filter { $0.element.showing.allSatisfy { $0(root) } }
      let settings = shown.map { setting(for: $1, at: Position(group: number, row: $0), in: root) }
      return settings.isEmpty ? nil : Form.Group(title: group.title, settings: settings)
    }
  }

  private func setting(for row: AnyRow<Root>, at position: Position, in root: Root) -> any Setting {
    if let known = settings[position], !row.isOutdated(known, root) { return known }
    let setting = row.makeSetting(scope.enabled(when: row.enabling))
    settings[position] = setting
    return setting
  }
}
