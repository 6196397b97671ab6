import KnobsDocument
import KnobsText

/// That a search does not have all of its results yet.
package struct SearchProgress: Message {
  private let unreadCount: Int

  package init(unreadCount: Int) {
    self.unreadCount = unreadCount
  }

  package var text: String {
    tr("Still reading \(unreadCount) file…", plural: "Still reading \(unreadCount) files…", count: unreadCount)
  }
}
