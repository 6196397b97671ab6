/// Names with a text each, which are added, renamed and removed.
///
/// ```swift
/// BoundDictionary() <-> config.environment
/// ```
public final class BoundDictionary: Widget, Bindable {
  private struct Pair: Equatable {
    var name: String
    var text: String
  }

  private let content: CompoundControlState<[Identified<Pair>], [String: String]> = CompoundControlState([])
  private let lines: KeyedListBox<Pair, KeyValueRow> = KeyedListBox()
  private let newName: BoundEntry = BoundEntry(placeholder: ControlStrings.newName)

  /// Makes a control with no names.
  public init() {
    super.init(adopting: makeBox(GTK_ORIENTATION_VERTICAL, spacing: 6))
    attach(binder)
    newName.accessibleName = ControlStrings.newName
    newName.onEnter { [weak self] in self?.add() }
    let adder = Box(row: [])
    adder.append(newName, expands: true)
    adder.append(Button(ControlStrings.add) { [weak self] in self?.add() })
    addChild(lines)
    addChild(adder)
    addChild(BoundLabel(problemOf: newName))
    lines.follow(content.parts) { [weak self] in self?.makeLine($0, for: $1) }
  }

  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<[String: String]> { content.binder }

  /// The texts by name. Names that are shown keep their places, and others follow in the order of the alphabet.
  public var boundValue: [String: String] {
    get { Dictionary(entries.map { ($0.item.name, $0.item.text) }) { first, _ in first } }
    set {
      var rest = newValue
      let shown = entries.compactMap { entry in
        let name = entry.item.name
        return rest.removeValue(forKey: name).map { Identified(number: entry.number, item: Pair(name: name, text: $0)) }
      }
      let added = rest.sorted(by: <).map { lines.numbering(Pair(name: $0, text: $1)) }
      content.show(shown + added)
    }
  }

  private var entries: [Identified<Pair>] { content.parts.value }

  private func makeLine(_ number: Int, for pair: Observable<Pair>) -> KeyValueRow {
    let line = KeyValueRow()
    line.name.bind(to: pair.name, through: freeName(for: number))
    line.text.bind(to: pair.text)
    pair.name.bind(to: line.text, \.accessibleName)
    line.remove.onClick { [weak self] in self?.remove(number) }
    return line
  }

  private func freeName(for number: Int) -> Conversion<String, String> {
    Conversion(format: \.self) { [weak self] name in
      let reason = MainActor.assumeIsolated { self?.reason(against: name, for: number) }
      if let reason { throw InvalidValue(reason) }
      return name
    }
  }

  private func reason(against name: String, for number: Int?) -> String? {
    if name.isEmpty { return ControlStrings.enterName }
    let isTaken = entries.contains { $0.item.name == name && $0.number != number }
    return isTaken ? ControlStrings.nameIsTaken : nil
  }

  private func add() {
    let name = newName.boundValue
    if let reason = reason(against: name, for: nil) {
      return newName.binder.refuse(reason)
    }
    newName.boundValue = ""
    let entry = lines.numbering(Pair(name: name, text: ""))
    content.change { $0.append(entry) }
    lines[entry.number]?.text.focus()
  }

  private func remove(_ number: Int) {
    newName.focus()
    content.change { $0.removeAll { $0.number == number } }
  }
}

private final class KeyValueRow: Box {
  let name: BoundEntry = BoundEntry().sized(characters: 12)
  let text: BoundEntry = BoundEntry().sized(characters: 20)
  let remove: Button = Button(icon: "user-trash-symbolic", name: ControlStrings.remove)

  init() {
    let fields = Box(row: [name])
    fields.append(text, expands: true)
    fields.append(remove.styled("flat"))
    super.init(column: [fields, BoundLabel(problemOf: name)], spacing: 2)
    name.accessibleName = ControlStrings.name
  }
}

extension BoundLabel {
  /// A label that is there while `entry` has a problem.
  fileprivate convenience init(problemOf entry: BoundEntry) {
    self.init()
    setStyleClass("error")
    bind(to: entry.problem) { $0 ?? "" }
    entry.problem.bind(to: self, \.isVisible) { $0 != nil }
  }
}
