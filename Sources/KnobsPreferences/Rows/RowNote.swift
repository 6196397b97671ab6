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
    let unfolded = Observable<String?>(nil)
    text.observe(on: box) { box, text in
      note?.destroy()
      unfolded <~ nil
      guard let text, !box.isDestroyed else { return }
      let new = folding(FoldedText(text), into: unfolded)
      if let limit { new.asking(forAtMost: limit) }
      box.append(new)
      box.move(new, to: 1)
      note = new
    }
    var rest: BoundLabel?
    unfolded.subscribe(row ?? box) { [position = row == nil ? 2 : 1] holder, text, _ in
      rest.take()?.destroy()
      guard let text else { return }
      let new = label(text.escapingControls(except: "\n\t"))
      holder.append(new)
      holder.move(new, to: position)
      rest = new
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

  private static func folding(_ text: FoldedText, into unfolded: Observable<String?>) -> BoundLabel {
    guard let hidden = text.rest else { return label(text.start) }
    let start = label("")
    unfolded.observe(on: start) { start, shown in
      let link = shown == nil ? WindowStrings.more : WindowStrings.less
      start.show(text.start.escapingControls(except: "\n\t"), link: link)
    }
    start.onLink { unfolded <~ unfolded.value == nil ? hidden : nil }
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
