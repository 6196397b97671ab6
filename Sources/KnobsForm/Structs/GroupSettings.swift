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
    return declared.enumerated().flatMap { number, group in
      let shown = group.rows.enumerated().filter { $0.element.isShown(in: root) }
      return frames(of: group, for: shown.map { setting(for: $1, at: Position(group: number, row: $0), in: root) })
    }
  }

  /// A list that stands on the page has a frame of its own. The first frame has the group's heading.
  private func frames(of group: Group<Root>, for settings: [any Setting]) -> [Form.Group] {
    var frames: [Form.Group] = []
    for setting in settings {
      if setting.style.isInline, let own = setting.page?.groups.first {
        frames.append(own)
      } else if let last = frames.last, last.owner == nil {
        frames[frames.count - 1].settings.append(setting)
      } else {
        frames.append(Form.Group(title: "", settings: [setting]))
      }
    }
    guard !frames.isEmpty else { return [] }
    if !group.title.isEmpty { frames[0].title = group.title }
    frames[0].help = group.description
    return frames
  }

  private func setting(for row: AnyRow<Root>, at position: Position, in root: Root) -> any Setting {
    if let known = settings[position], !row.isOutdated(known, root) { return known }
    let setting = row.setting(in: scope)
    settings[position] = setting
    return setting
  }
}
