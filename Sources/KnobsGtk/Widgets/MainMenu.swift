/// A window's menu and the button that opens it, as F10 does.
@MainActor
package final class MainMenu {
  package let button: Button = Button(icon: "open-menu-symbolic", name: ControlStrings.mainMenu)

  /// The app's own items come first.
  var ownItems: [Menu.Item] = []
  package var sections: [[Menu.Item]] = []

  private weak var popover: Popover?

  init(actions: WindowActions) {
    button.leavingFocus().onClick { [weak self] in self?.toggle() }
    actions.add("menu", keys: ["F10"]) { [weak self] in self?.toggle() }
  }

  private func toggle() {
    if let popover, popover.isVisible {
      popover.dismiss()
    } else {
      popover = Menu.present([ownItems] + sections, at: button)
    }
  }
}
