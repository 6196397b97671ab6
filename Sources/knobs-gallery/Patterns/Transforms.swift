import KnobsGtk

/// Bindings that transform on the way. A field is never rewritten while you type; it shows the result when you commit.
@MainActor
func transforms() -> Widget {
  let (code, codeEntry) = (Observable(""), BoundEntry())
  codeEntry <-> code.map(get: { $0 }, set: { $0 = $1.filter(\.isNumber) })

  let (shout, shoutEntry) = (Observable(""), BoundEntry())
  shoutEntry <-> shout.map(get: { $0 }, set: { $0 = $1.uppercased() })

  let celsius = Observable(20.0)
  let (celsiusField, fahrenheitField) = (BoundNumber<Double>(), BoundNumber<Double>())
  celsiusField <-> celsius
  fahrenheitField
    <-> celsius.map(get: { ($0 * 18 + 320).rounded() / 10 }, set: { $0 = (($1 - 32) / 0.018).rounded() / 100 })

  return page(
    "Type, then press Enter.",
    ["Digits only": codeEntry, "Upper case": shoutEntry, "Celsius": celsiusField, "Fahrenheit": fahrenheitField])
}
