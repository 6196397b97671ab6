/// Sections of actions in a popover.
@MainActor
package enum Menu {
  package struct Item {
    package let title: String
    package let action: Action

    package init(_ title: String, action: @escaping Action = {}) {
      self.title = title
      self.action = action
    }
  }

  @discardableResult
  package static func present(_ sections: [[Item]], at anchor: Widget) -> Popover {
    let column = Box(column: [], spacing: 0)
    let scroller = ScrolledWindow(column, beyond: 380)
    scroller.followFocus(in: column)
    let popover = Popover(scroller, at: anchor)
    for (index, section) in sections.filter({ !$0.isEmpty }).enumerated() {
      if index > 0 { column.append(Separator()) }
      for item in section { column.append(button(for: item, in: popover)) }
    }
    popover.present()
    return popover
  }

  /// For more items than one would read through.
  package static func presentWithSearch(_ items: [Item], at anchor: Widget) {
    let isPresented = ChoiceSearchPopover.present(items.map(\.title), selected: nil, at: anchor) { items[$0].action() }
    if !isPresented { present([items], at: anchor) }
  }

  private static func button(for item: Item, in popover: Popover) -> Widget {
    let button = Widget(adopting: makeWidget(gtk_model_button_new))
    GObjectProperties(of: button.pointer)[text: "text"] = item.title
    button.accessibleName = item.title
    button.on("clicked") { [weak popover] in
      popover?.dismiss()
      item.action()
    }
    return button
  }
}
