import KnobsDocument
import KnobsGLib

/// The pages, and on request the file's text beside them, or under them in a narrow window.
@MainActor
final class SourceSplitView {
  /// A narrower window has no room for the two side by side.
  private static let stackWidth: Double = 700

  /// The pages keep this width for as long as the text has its least.
  private static let pagesWidth: Double = 570
  private static let leastWidth: Double = 300

  let frame: Paned
  private let pages: PageStack
  private let split: SplitView
  private let makePane: () -> SourcePane
  private let delay: OneShotTimer = OneShotTimer()
  private var pane: SourcePane?

  init(pages: PageStack, in split: SplitView, makePane: @escaping () -> SourcePane) {
    self.pages = pages
    self.split = split
    self.makePane = makePane
    frame = Paned(Clamp(pages, minimum: 300))
    frame.accessibleName = WindowStrings.rowsAndText
    split.fullWidth.map { $0 < Self.stackWidth }.subscribe(self) { source, _, _ in source.place() }
  }

  func toggle() {
    guard let open = pane else { return show() }
    if open.containsFocus { returnToPages() }
    pane = nil
    open.destroy()
    split.asideWidth <~ 0
  }

  /// Moves the keyboard from the pages to the text, or back.
  func switchFocus() {
    show()
    if pane?.containsFocus == true { returnToPages() } else { pane?.focus() }
  }

  /// Marks the lines of the row that has the keyboard. They stay marked when that leaves the rows.
  func followFocus() {
    guard let pane, let row = pages.rows.first(where: \.containsFocus) else { return }
    pane.markedKey = row.setting.keys.first
  }

  private var isStacked: Bool { split.fullWidth.value < Self.stackWidth }

  func show() {
    guard pane == nil else { return }
    let new = makePane()
    pane = new
    split.showsSidebar <~ false
    new.onPick = { [weak pages] in pages?.reveal($0) }
    new.onLayout { [weak self] in
      self?.delay.schedule(milliseconds: 0) { self?.noteWidth() }
    }
    frame.setSecond(new)
    place()
    followFocus()
    pages.scrollToFocus()
  }

  private func place() {
    guard pane != nil else { return }
    guard !isStacked else { return frame.placeBelow() }
    let full = split.fullWidth.value
    let width = max(Self.leastWidth, min(full - Self.pagesWidth, 0.4 * full))
    frame.placeBeside(width: Int(width * AppearanceOverrides.textScale))
  }

  private func noteWidth() {
    let width = isStacked ? 0 : pane?.width ?? 0
    split.asideWidth <~ Double(width) / AppearanceOverrides.textScale
  }

  private func returnToPages() {
    let row = pages.rows.first { $0.setting.keys.first == pane?.markedKey }
    if let row { row.focus() } else { pages.focus() }
  }
}
