import KnobsDocument
import TestSupport

@testable import KnobsPreferences

/// Which rows of a long page have widgets.
final class PageTests: WindowCase {
  private func openLongPage() throws -> PreferencesWindow {
    // Every third row is taller than the estimate.
    let lines = (0..<500).map { ($0 % 3 == 0 ? "# One\n# Two\n\n" : "") + "k\($0) = 'v' # Help for \($0)\n" }
    return try open(lines.joined(), as: "a.toml", at: "k0")
  }

  private func scroller(of window: PreferencesWindow) throws -> UnsafeMutablePointer<GtkAdjustment> {
    let scroller = window.pages.pointer.all(gtk_scrolled_window_get_type()).first(where: \.isShown)
    return gtk_scrolled_window_get_vadjustment(try XCTUnwrap(scroller).cast())
  }

  /// Whether rows cover the view from top to bottom, with no gap between them.
  private func isViewFilled(in window: PreferencesWindow) throws -> Bool {
    let adjustment = try scroller(of: window)
    var covered = max(gtk_adjustment_get_value(adjustment), 100)
    for extent in window.pages.rows.compactMap(\.extent) where extent.contains(covered) { covered = extent.upperBound }
    let bottom = gtk_adjustment_get_value(adjustment) + gtk_adjustment_get_page_size(adjustment)
    return covered >= min(bottom, gtk_adjustment_get_upper(adjustment) - 120)
  }

  func testExistingItemsFollowFromTheHeightsAndTheView() {
    let long = PageVirtualizer(heights: Array(repeating: 100, count: 1000))
    XCTAssertEqual(long.existingItems(in: 0...600), 0..<9)
    XCTAssertEqual(long.existingItems(in: 50_000...50_600), 497..<509)
    XCTAssertEqual(long.existingItems(in: 900_000...900_600), 999..<1000)
    XCTAssertEqual(PageVirtualizer(heights: Array(repeating: 100, count: 40)).existingItems(in: 0...600), 0..<40)
    XCTAssertEqual(PageVirtualizer().existingItems(in: 0...600), 0..<0)
  }

  func testViewIsFilledWhereverItIsScrolledAndFewRowsExist() throws {
    let window = try openLongPage()
    let adjustment = try scroller(of: window)
    for fraction in [0.5, 0.49, 1, 0.98, 0.1, 0] {
      gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment) * fraction)
      try wait(for: "rows at \(fraction)") { try isViewFilled(in: window) }
      XCTAssertLessThan(window.pages.rows.count, 30)
    }
  }

  func testRowThatIsTypedIntoSurvivesBeingScrolledAway() throws {
    let window = try openLongPage()
    type("one")
    gtk_adjustment_set_value(try scroller(of: window), 15_000)
    wait { !window.pages.rows.contains { $0.setting.key?.description == "k1" } }
    type(" two\n")
    wait { read("a.toml")?.contains("k0 = 'one two'") == true }
  }

  func testRevealedRowEndsUpInViewAndTabGoesOnFromIt() throws {
    let window = try openLongPage()
    let adjustment = try scroller(of: window)
    for name in ["k499", "k250", "k20"] {
      window.reveal(key: try ConfigPath(parsing: name))
      try wait(for: name) {
        let top = gtk_adjustment_get_value(adjustment)
        guard let row = window.pages.rows.first(where: \.containsFocus)?.extent else { return false }
        let isInView = row.lowerBound >= top && row.upperBound <= top + gtk_adjustment_get_page_size(adjustment)
        return try isInView && isViewFilled(in: window)
      }
    }
    xdotool("key", "--delay", "30", "--repeat", "90", "Tab")
    XCTAssertEqual(window.pages.rows.first(where: \.containsFocus)?.setting.key?.description, "k50")
  }
}
