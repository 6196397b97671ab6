import KnobsDocument
import XCTest

final class CodableTests: XCTestCase {
  struct Config: Codable, Equatable {
    struct Peer: Codable, Equatable {
      var host = "h"
      var port: UInt8 = 1
    }

    enum Mode: String, Codable, CaseIterable { case fast, slow }

    var peer = Peer()
    var peers = [Peer()]
    var limits = ["a": 1]
    var mode = Mode.fast
    var ratio: Float = 0.1
    var note: String?
    var backup: Peer?
  }

  private func load(_ text: String) throws -> (value: Config, problems: [String]) {
    let decoding = ConfigDecoder(over: try EncodedValue(Config()).value)
    let result = try decoding.decode(ConfigFormat.toml.document(text).value, as: Config.self)
    return (result.value, result.decodingReport.problems.map { "\($0.path): \($0.message.text)" })
  }

  func testNilIsAnAbsentKey() throws {
    XCTAssertEqual(
      try EncodedValue(Config()).value?.description,
      #"{"peer": {"host": "h", "port": 1}, "peers": [{"host": "h", "port": 1}], "limits": {"a": 1}, "mode": "fast", "ratio": 0.1}"#
    )
  }

  func testStructsMergeAndCollectionsReplace() throws {
    let loaded = try load("peer.port = 2\npeers = []\nlimits.b = 2\nratio = 3\nnote = 'n'\nunknown = 1")
    XCTAssertEqual(loaded.value, Config(peer: .init(port: 2), peers: [], limits: ["b": 2], ratio: 3, note: "n"))
    XCTAssertEqual(loaded.problems, [])
  }

  func testEachBadValueCostsOneSetting() throws {
    let loaded = try load(
      "peer = { host = 'x', port = 300 }\npeers = [{ host = 'y' }]\nmode = 'warp'\nnote = 1\nbackup = 2")
    XCTAssertEqual(loaded.value, Config(peer: .init(host: "x"), peers: []))
    XCTAssertEqual(
      loaded.problems,
      [
        "peer.port: Enter a whole number from 0 to 255", "peers[0].port: Give this key a value",
        "mode: Use one of \"fast\", \"slow\"", "note: Enter text, in quotes", "backup: Use a table of settings",
      ])
  }
}
