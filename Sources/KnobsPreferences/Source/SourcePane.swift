import KnobsDocument

/// The file's text as it is now, with what has changed since the window opened.
final class SourcePane: Box {
  /// Called with the key of a line that the user picks.
  var onPick: @MainActor (ConfigPath) -> Void = { _ in }

  /// The key whose lines stand out.
  var markedKey: ConfigPath? {
    didSet { markLines() }
  }

  private let store: Store
  private let listing: LiveSourceListing
  private let view: SourceView

  init(of store: Store, since original: [UInt8]) {
    self.store = store
    listing = LiveSourceListing(of: store, since: original)
    view = SourceView(name: WindowStrings.text(of: store.backend.name.fileName))
    super.init(column: [], spacing: 0)
    append(view.styled("knobs-source"), expands: true)
    view.onActivate = { [weak self] line in
      guard let self, let key = listing.latest.value?.keys.key(ofLine: line) else { return }
      onPick(key)
    }
    listing.latest.observe(on: self) { pane, listing in
      guard let listing else { return }
      pane.view.show(listing.lines, marks: listing.changes.mapValues(Self.mark))
      pane.markLines()
    }
  }

  override func focus() {
    view.focus()
  }

  /// A mistake in the text matters more than any row.
  private func markLines() {
    let failure = store.state.value.failure
    if failure?.kind == .unreadable, let line = failure?.location?.line {
      return view.highlight(line - 1..<line)
    }
    view.highlight(markedKey.flatMap { listing.latest.value?.keys.lines(of: $0) })
  }

  private static func mark(for change: SourceListing.Change) -> SourceView.Mark {
    switch change {
    case .added: SourceView.Mark("+", .good)
    case .changed: SourceView.Mark("~", .accent)
    case .removed: SourceView.Mark("-", .bad)
    }
  }
}
