import KnobsGtk

/// Many observers on one value. Each has an owner, which is held weakly and handed to the closure.
@MainActor
func manyObservers() -> Widget {
  let count = Observable(0)
  let (now, change) = (BoundLabel(), BoundLabel("No change yet"))

  // `observe` fires at once and on each change; `subscribe` only on changes, with the old value too.
  count.observe(on: now) { label, value in label.text = "\(value)" }
  count.subscribe(change) { label, new, old in label.text = "From \(old) to \(new)" }

  return page(
    "Two labels observe one counter.",
    [
      "Count": now, "Last change": change,
      "Assign": Button("Add One") { count <~ count.value + 1 },
      "Unsubscribe": Button("Stop Following Changes") { count.unsubscribe(change) },
    ])
}
