import KnobsGLib

/// Where Knobs keeps what it remembers.
package enum StateFolder {
  package static var path: String { Folders.state + "/knobs" }
}
