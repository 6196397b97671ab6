import KnobsDocument

/// Small text under a title.
@MainActor
enum RowNote {
  enum Kind {
    case plain, warning, problem, key
  }

  /// Keeps a setting's help as the second child of `box`. If it is long, only its start shows, with a link to the rest.
  ///
  /// That unfolds under the first child of `row`, so that nothing beside the help moves.
  static func showHelp(_ text: Derived<String?>, in box: Box, limit: Int? = nil, unfoldingInto row: Box? = nil) {
    var note: BoundLabel?
    text.observe(on: box) { [weak row] box, text in
      note?.destroy()
      guard let text, !box.isDestroyed else { return }
      let new = folding(FoldedText(text), into: row ?? box, at: row == nil ? 2 : 1)
      if let limit { new.asking(forAtMost: limit) }
      box.append(new)
      box.move(new, to: 1)
      note = new
    }
  }

  /// Adds a note to the end of `box` when there first is text for it, and hides it while there is none.
  ///
  /// With `limit`, it asks for the room of no more than so many characters.
  static func show(_ text: Derived<String?>, in box: Box, as kind: Kind = .plain, limit: Int? = nil) {
    var note: BoundLabel?
    text.observe(on: box) { box, text in
      if note == nil, text != nil, !box.isDestroyed {
        let new = label("", as: kind)
        if let limit { new.asking(forAtMost: limit) }
        // The key's name stays last, whichever note comes first.
        if kind == .key { box.appendLast(new) } else { box.append(new) }
        note = new
      }
      note?.text = text ?? ""
      note?.isVisible = text != nil
    }
  }

  private static func folding(_ text: FoldedText, into box: Box, at position: Int) -> BoundLabel {
    guard let hidden = text.rest else { return label(text.start) }
    let start = label("")
    let isOpen = Observable(false)
    var rest: BoundLabel?
    isOpen.observe(on: start) { [weak box] start, isOpen in
      start.show(text.start.escapingControls(except: "\n\t"), link: isOpen ? WindowStrings.less : WindowStrings.more)
      rest.take()?.destroy()
      guard isOpen, let box else { return }
      let new = label(hidden.escapingControls(except: "\n\t"))
      box.append(new)
      box.move(new, to: position)
      rest = new
    }
    start.onLink { isOpen.value.toggle() }
    start.onDestroy { rest?.destroy() }
    return start
  }

  static func label(_ text: String, as kind: Kind = .plain) -> BoundLabel {
    let label = BoundLabel(text).wrapping().asking(forAtLeast: 16).styled("knobs-note")
    return switch kind {
    case .plain: label.styled("dim-label")
    case .warning: label.styled("knobs-warning-note")
    case .problem: label.styled("knobs-problem")
    case .key: label.styled("dim-label", "monospace")
    }
  }
}
