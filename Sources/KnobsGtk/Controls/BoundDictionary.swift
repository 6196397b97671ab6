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

  private let content: Compound<[Pair], [String: String]> = Compound([])
  private let lines: Lines<PairLine> = Lines()
  private let newName: BoundEntry = BoundEntry(placeholder: ControlText.newName)

  /// Makes a control with no names.
  public init() {
    super.init(adopting: makeBox(GTK_ORIENTATION_VERTICAL, spacing: 6))
    attach(binder)
    newName.accessibleName = ControlText.newName
    newName.onEnter { [weak self] in self?.add() }
    let adder = Box(row: [])
    adder.append(newName, expands: true)
    adder.append(Button(ControlText.add) { [weak self] in self?.add() })
    addChild(lines)
    addChild(adder)
    addChild(BoundLabel(problemOf: newName))
    lines.follow(count: content.parts.map(\.count)) { [weak self] in self?.makeLine(at: $0) }
  }

  /// The keeper of this control's binding.
  public var binder: Binder<[String: String]> { content.binder }

  /// The texts by name. Names that are shown keep their places, and others follow in the order of the alphabet.
  public var boundValue: [String: String] {
    get { Dictionary(content.parts.value.map { ($0.name, $0.text) }) { first, _ in first } }
    set {
      let shown = names.filter { newValue[$0] != nil }
      let added = Set(newValue.keys).subtracting(shown).sorted()
      content.show((shown + added).map { Pair(name: $0, text: newValue[$0, default: ""]) })
    }
  }

  private var names: [String] { content.parts.value.map(\.name) }

  private func makeLine(at index: Int) -> PairLine {
    let pair: Observable<Pair> = content.parts[index]
    let line = PairLine()
    line.name.bind(to: pair.name, through: freeName(at: index))
    line.text.bind(to: pair.text)
    pair.name.bind(to: line.text, \.accessibleName)
    line.remove.onClick { [weak self] in self?.remove(index) }
    return line
  }

  private func freeName(at index: Int) -> Conversion<String, String> {
    Conversion(format: { $0 }) { [weak self] name in
      let reason = MainActor.assumeIsolated { self?.reason(against: name, at: index) }
      if let reason { throw InvalidValue(reason) }
      return name
    }
  }

  private func reason(against name: String, at index: Int?) -> String? {
    if name.isEmpty { return ControlText.enterName }
    guard let owner = names.firstIndex(of: name), owner != index else { return nil }
    return ControlText.nameIsTaken
  }

  private func add() {
    let name = newName.boundValue
    if let reason = reason(against: name, at: nil) { return newName.binder.refuse(reason) }
    newName.boundValue = ""
    content.change { $0.append(Pair(name: name, text: "")) }
    if let index = names.firstIndex(of: name) { lines[index]?.text.focus() }
  }

  private func remove(_ index: Int) {
    guard names.indices.contains(index) else { return }
    if index == names.count - 1 { newName.focus() }
    content.change { $0.remove(at: index) }
  }
}

private final class PairLine: Box {
  let name: BoundEntry = BoundEntry().sized(characters: 12)
  let text: BoundEntry = BoundEntry().sized(characters: 20)
  let remove: Button = Button(icon: "user-trash-symbolic", name: ControlText.remove)

  init() {
    let fields = Box(row: [name])
    fields.append(text, expands: true)
    fields.append(remove.styled("flat"))
    super.init(column: [fields, BoundLabel(problemOf: name)], spacing: 2)
    name.accessibleName = ControlText.name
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
