/// What the About dialog of a preferences window says.
public struct About {
  let name: String
  let version: String
  let summary: String
  package var isUnderMIT: Bool = false

  /// Describes an application in one sentence. The dialog shows the default window icon.
  public init(name: String, version: String, summary: String = "") {
    self.name = name
    self.version = version
    self.summary = summary
  }

  @MainActor
  func present(over parent: Window) {
    AboutDialog(name: name, version: version, summary: summary, isUnderMIT: isUnderMIT, over: parent)
  }
}
