import KnobsGtk

/// A control and a model value in step. Each model has two controls here, so you can watch one follow the other.
@MainActor
func controlsInStep() -> Widget {
  let text = Observable("Hello")
  let (entry, textView) = (BoundEntry(), BoundTextView())
  entry <-> text
  textView <-> text

  enum Size: CaseIterable { case small, medium, large }
  let size = Observable(Size.medium)
  let (segments, combo) = (BoundSegments(choices: Size.allCases), BoundCombo(choices: Size.allCases))
  segments <-> size
  combo <-> size

  let isOn = Observable(true)
  let (toggle, check) = (BoundSwitch(), BoundCheck())
  toggle <-> isOn
  check <-> isOn

  let volume = Observable(40.0)
  let (slider, number) = (BoundSlider(in: 0...100), BoundNumber(in: 0.0...100))
  slider <-> volume
  number <-> volume

  return page(
    "Each pair of controls shares one value.",
    [
      "Entry": entry, "Text view": textView, "Segments": segments, "Combo": combo, "Switch": toggle, "Check box": check,
      "Slider": slider, "Number": number,
    ])
}
