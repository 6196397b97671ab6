import KnobsGtk

/// A background task writes through the main actor, and another task reads the values as an `AsyncSequence`.
@MainActor
func asyncValues() -> Widget {
  let progress = Observable(0)

  let label = BoundLabel()
  Task { [values = progress.values] in
    for await percent in values { label.text = "\(percent) %" }
  }

  let start = Button("Start") {
    Task.detached {
      for percent in 1...100 {
        try? await Task.sleep(for: .milliseconds(10))
        await progress <~ percent
      }
    }
  }

  return page("The work runs off the main thread.", ["Work": start, "Progress": label])
}
