import Glibc
import KnobsStore

/// A program with an async main and no GLib loop. It prints its port each time that its config file changes it.
@main
struct Server {
  struct Config: Codable, Equatable {
    var port: Int = 80
    var restarts: Int = 0
  }

  static func main() async {
    let store = ConfigStore(defaults: Config(), file: CommandLine.arguments[1])
    for await port in store.config.port.values {
      print(port)
      fflush(nil)
      if port == 0 { return }
      store.config.restarts.value += 1
    }
  }
}
