import KnobsDocument

/// Pages, groups and settings as data. The window draws it, and the command line and the store check against it.
@MainActor
package struct Form {
  package struct Page {
    package let title: String
    package let icon: String?
    package var groups: [Group]

    package init(title: String, icon: String? = nil, groups: [Group]) {
      self.title = title
      self.icon = icon
      self.groups = groups
    }
  }

  package struct Group {
    package let title: String
    package var settings: [Setting]

    package init(title: String, settings: [Setting]) {
      self.title = title
      self.settings = settings
    }
  }

  package let pages: [Page]
  package let settings: [Setting]

  package init(pages: [Page]) {
    self.pages = pages
    settings = pages.flatMap(\.groups).flatMap(\.settings)
  }

  /// The setting that is this key; or else one that holds it, or the first that it holds.
  package func setting(for key: ConfigPath) -> Setting? {
    settings.first { $0.keys == [key] } ?? settings.first { $0.keys.contains { $0.overlaps(key) } }
  }

  /// What is wrong with the values that `file` sets.
  package func problems(in file: ConfigValue) -> [ValueProblem] {
    settings.compactMap { setting in
      guard let key = setting.key, let value = file[key], value != .null else { return nil }
      return setting.advice(for: value).map { ValueProblem(at: key, $0) }
    }
  }
}
