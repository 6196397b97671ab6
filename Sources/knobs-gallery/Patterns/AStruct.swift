import KnobsGtk

/// A struct edited through its fields. Observing the whole struct hears of a change to any of them.
@MainActor
func aStruct() -> Widget {
  struct Server: Equatable {
    var host: String = "localhost"
    var port: Int = 8080
  }
  let server = Observable(Server())

  let (host, port, problem) = (BoundEntry(), BoundEntry(), BoundLabel())
  host <-> server.host
  port.bind(to: server.port, through: .integer(in: 1...65535))
  problem.bind(to: port.problem) { $0 ?? "None" }

  // This is where an application would save. A `ConfigStore` does so by itself.
  let saved = BoundLabel("Nothing yet")
  server.subscribe(saved) { label, server, _ in label.text = "\(server.host):\(server.port)" }

  return page("Try 70000 as the port.", ["Host": host, "Port": port, "Problem": problem, "To be saved": saved])
}
