/// What Knobs' own windows have beyond a store and its form.
@MainActor
package struct WindowOptions {
  /// An item of the main menu, or a button of a notice.
  package struct Action {
    package let title: String
    package let keys: [String]
    package let perform: @MainActor (PreferencesWindow) -> Void

    package init(_ title: String, keys: [String] = [], perform: @escaping @MainActor (PreferencesWindow) -> Void) {
      self.title = title
      self.keys = keys
      self.perform = perform
    }
  }

  /// A message for a bar at the top of the window.
  package struct Notice: Equatable {
    package let text: String
    package let isWarning: Bool
    package let actions: [Action]

    package init(_ text: String, isWarning: Bool = false, actions: [Action]) {
      self.text = text
      self.isWarning = isWarning
      self.actions = actions
    }

    package static func == (left: Notice, right: Notice) -> Bool { left.text == right.text }
  }

  package var title: String
  package var subtitle: String?
  package var about: About?
  package var showsKeys: Derived<Bool> = Observable(false)

  /// Sections of the main menu, above the usual items.
  package var menu: [[Action]] = []
  package var notice: Derived<Notice?> = Observable(nil)

  /// What the footer says in place of the file's path.
  package var footer: Derived<String>?

  /// The size and the page to start with.
  package var size: (width: Int, height: Int)?
  package var page: String?

  package init(title: String, about: About?) {
    self.title = title
    self.about = about
  }
}
