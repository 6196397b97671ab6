import KnobsDocument

/// Small text under a title.
@MainActor
enum RowNote {
  enum Kind {
    case plain, warning, problem, key
  }

  private static let foldedLength: Int = 150

  /// Folding a text that is only a little too long would hide less than the link takes.
  private static let tolerance: Int = 40
  private static let fullLength: Int = 20_000

  /// Keeps a setting's help as the second child of `box`. If it is long, only its start shows, with a link to the rest.
  static func showHelp(_ text: Derived<String?>, in box: Box, limit: Int? = nil) {
    var note: BoundLabel?
    text.observe(on: box) { box, text in
      note?.destroy()
      guard let text, !box.isDestroyed else { return }
      let new = folding(text)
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

  private static func folding(_ text: String) -> BoundLabel {
    guard let start = foldedStart(of: text) else { return label(text) }
    let label = label("")
    let isOpen = Observable(false)
    isOpen.observe(on: label) { label, isOpen in
      let shown = isOpen ? String(text.prefix(fullLength)) : start
      let link = isOpen ? WindowStrings.less : WindowStrings.more
      label.show(shown.escapingControls(except: "\n\t"), link: link)
    }
    label.onLink { isOpen.value.toggle() }
    return label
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

  /// At most two lines. Nil if the text is short enough as it is.
  private static func foldedStart(of text: String) -> String? {
    let head = text.prefix(foldedLength + tolerance)
    let lines = head.split(separator: "\n", maxSplits: 2)
    guard head.endIndex < text.endIndex || lines.count > 2 else { return nil }
    // A manual's first paragraph says what the setting is for.
    let endsParagraph = lines.count > 1 && head[lines[0].endIndex...].hasPrefix("\n\n")
    let start = lines.prefix(endsParagraph ? 1 : 2).joined(separator: "\n")
    guard start.count > foldedLength else { return start }
    let cut = start.prefix(foldedLength)
    let stop = cut.ranges(of: ". ").last?.lowerBound
    if let stop, cut[..<stop].count > tolerance { return String(cut[...stop]) }
    return cut[..<(cut.lastIndex(of: " ") ?? cut.endIndex)] + "…"
  }
}
