import KnobsDocument

/// A row's title, and under it all that describes its setting.
final class RowLabels: Box {
  /// Beside a field that stretches, the texts get about so many characters.
  private static let share: Int = 34

  /// With `isBrief`, they leave as much room as they can. The rest of a long help goes into the `row`, under its control.
  init(
    of setting: any Setting, state: Derived<RowState>, status: Derived<String>?, isBrief: Bool,
    in environment: RowEnvironment, unfoldingInto row: Box
  ) {
    super.init(column: [], spacing: 1)
    aligned(y: .center)
    let limit = isBrief ? Self.share : nil
    let number = setting.numberAsTitle
    let title = BoundLabel().wrapping()
    if let limit { title.asking(forAtMost: limit - 4) }
    if let number {
      let count = BoundLabel("\(number)").styled("knobs-note", "dim-label").sized(width: 14)
      // Before a field that stretches, remarks would give each field another edge. The row has them under it.
      if !isBrief { title.bind(to: state.remark.map { $0?.shortened(to: 200) ?? "" }) }
      append(Box(row: [count, title]))
    } else {
      title.bind(to: state.title.map { String($0.prefix(200)) })
      append(title.asking(forAtLeast: 10))
    }
    let help = state.map { state -> String? in
      let parts = [number == nil ? state.remark : nil, state.helpBesidesRemark]
      return parts.compactMap { $0 }.joined(separator: "\n").nonEmpty
    }
    RowNote.showHelp(help, in: self, limit: limit, unfoldingInto: row)
    if let summary = setting.style.summary { append(RowNote.label(summary)) }
    if let status { RowNote.show(status.map(\.nonEmpty), in: self) }
    let facts = state.map { [showsDefaults = environment.details.contains(.defaults)] state in
      let shown = state.facts.filter { fact in
        guard case .hasDefault(let label) = fact else { return !fact.isState }
        let spellings = [label, setting.description.defaultValue?.plainText ?? label]
        return showsDefaults && !FoldedText(state.help ?? "").names(default: spellings)
      }
      return shown.map(setting.text).joined(separator: " · ").nonEmpty
    }
    RowNote.show(facts, in: self, limit: limit)
    let keys = state.keys.map { $0.map(\.shown).joined(separator: ", ").nonEmpty }
    let shownKeys = combine(environment.showsKeys, keys).map { $0.first ? $0.second : nil }
    RowNote.show(shownKeys, in: self, as: .key, limit: limit)
  }
}

extension Setting {
  /// An item whose control shows all that it holds needs no title but its number, and its remark.
  var numberAsTitle: Int? {
    guard provenance == .item, variant != nil, variant?.kind != .table else { return nil }
    return position.map { $0.index + 1 } ?? key?.lastIndex.map { $0 + 1 }
  }
}

extension String {
  fileprivate var nonEmpty: String? { isEmpty ? nil : self }
}
