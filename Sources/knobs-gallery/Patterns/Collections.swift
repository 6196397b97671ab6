import Foundation
import KnobsGtk

private struct Trip: Equatable {
  var zone: String = "Europe/Berlin"
  var start: Date?
  var pause: Duration = .seconds(900)
  var shortcut: String = "<Control>g"
  var meals: Set<String> = ["Lunch"]
  var stops: [String] = ["Basel", "Milan"]
  var seats: [String: String] = ["Outward": "14A"]
}

/// Controls for times, shortcuts and collections need no form either.
@MainActor
func collections() -> Widget {
  let trip = Observable(Trip())
  func bound<Control: Widget & Bindable>(_ control: Control, to model: Observable<Control.Value>) -> Widget {
    control <-> model
    return control
  }
  let zone = BoundCombo(choices: TimeZone.knownTimeZoneIdentifiers, takesText: true)
  zone <-> trip.zone
  let stops = BoundItems(new: "") { stop in bound(BoundEntry(), to: stop) }
  let summary = BoundLabel()
  summary.bind(to: trip) { "\($0.stops.joined(separator: " – ")), in \($0.zone)" }
  return page(
    "Each control edits one field of a struct.",
    [
      "Time Zone": zone,
      "Start": bound(BoundDate(), to: trip.start),
      "Pause": bound(BoundDuration(), to: trip.pause),
      "Shortcut": bound(BoundShortcut(), to: trip.shortcut),
      "Meals": bound(BoundSet(choices: ["Lunch", "Dinner"]), to: trip.meals),
      "Stops": bound(stops, to: trip.stops),
      "Seats": bound(BoundDictionary(), to: trip.seats),
      "Trip": summary,
    ])
}
