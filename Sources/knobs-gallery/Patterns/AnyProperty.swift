import KnobsGtk

/// Any property of any object follows a value, one way, by key path.
@MainActor
func anyProperty() -> Widget {
  let (isOn, copies) = (Observable(true), Observable(2))
  let (toggle, number) = (BoundSwitch(), BoundNumber(in: 1...9))
  toggle <-> isOn
  number <-> copies

  let (state, count, price) = (BoundLabel(), BoundLabel(), BoundLabel())
  isOn.bind(to: state, \.text) { $0 ? "Printing" : "Not printing" }
  copies.bind(to: count, \.text) { "\($0) copies" }
  copies.map { Double($0) * 0.25 }.bind(to: price, \.text) { "\($0) €" }

  isOn.bind(to: number, \.isSensitive)
  isOn.bind(to: price, \.isVisible)
  // `tooltip` is optional; it takes an optional value or a plain one.
  copies.map { $0 > 5 ? "That is a lot of paper" : nil }.bind(to: number, \.tooltip)

  return page(
    "The switch disables the number and hides the price.",
    ["Print": toggle, "Copies": number, "From a Bool": state, "From an Int": count, "From a Double": price])
}
