import KnobsDocument

/// What a row of Knobs' own pages has besides its control: see ``RowStyle``.
@MainActor
struct RowExtras {
  private let style: RowStyle

  init(of setting: any Setting) {
    style = setting.style
  }

  var widgets: [Widget] {
    var widgets: [Widget] = []
    if let keys = style.keys {
      let label = BoundLabel(keys.shortened(to: 40))
      widgets.append(
        (keys.count > 14 ? label.ellipsized(at: .middle, keeping: 10) : label).styled("knobs-keys"))
    }
    if let (name, meaning) = style.badge {
      let icon = Icon(name).styled("dim-label")
      (icon.tooltip, icon.accessibleName) = (meaning, meaning)
      widgets.append(icon)
    }
    return widgets + style.commands.map(Self.button)
  }

  /// Whether they would leave a narrow row's texts too little room.
  var isWide: Bool { (style.keys?.count ?? 0) > 6 || style.commands.contains { $0.icon == nil } }

  func addRemark(to row: Box) {
    var label: BoundLabel?
    style.remark?.observe(on: row) { row, remark in
      if label?.containsFocus == true { row.focus() }
      label.take()?.destroy()
      guard let remark, !row.isDestroyed else { return }
      let new = RowNote.label("", as: remark.isWarning ? .warning : .plain)
      new.show(remark.text.escapingControls(), link: remark.command.title)
      new.onLink(remark.command.perform)
      row.append(new)
      label = new
    }
  }

  private static func button(for command: RowCommand) -> Widget {
    guard let icon = command.icon else {
      let button = Button(command.title, action: command.perform)
      button.accessibleName = command.name
      return button
    }
    return Button(icon: icon, name: command.name, action: command.perform).styled("flat", "knobs-tool")
  }
}
