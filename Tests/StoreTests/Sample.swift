import KnobsStore
import TestSupport

struct Sample: Codable, Equatable {
  struct Server: Codable, Equatable {
    var host = "localhost"
    var port = 443
  }

  struct Peer: Codable, Equatable, HasDefaults {
    var name = ""
  }

  var a = 0
  var b = 0
  var server = Server()
  var peers: [Peer] = []
  var limits = ["x": 1, "y": 2]
  var note: String?
}

extension MainLoopCase {
  func openStore(_ name: String = "config.toml") -> ConfigStore<Sample> {
    ConfigStore(defaults: Sample(), file: path(name)) {
      Page("Server") { Group { NumberRow("Port", \.server.port, in: 1...65535) } }
    }
  }

  func inode(_ name: String = "config.toml") -> Int? {
    try? FileManager.default.attributesOfItem(atPath: path(name))[.systemFileNumber] as? Int
  }
}
