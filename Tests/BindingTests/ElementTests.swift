import TestSupport

/// No way to spell an index traps when the list is too short.
final class ElementTests: DisplayCase {
  private struct Config: Equatable {
    struct Peer: Equatable { var name = "" }
    var tags = ["a", "b"]
    var peers = [Peer(name: "p")]
    var grid = [[1]]
    var names = ["k": "v"]
  }

  func testWritingBeyondTheEndIsIgnored() {
    let config = Observable(Config())
    config.tags[5] <~ "c"
    config.tags[-1].value = "c"
    config.peers[3].name <~ "q"
    config.grid[2][2] <~ 1
    XCTAssertEqual(config.value, Config())
  }

  func testAnElementIsOptionalUnlessItMustNotBe() {
    let config = Observable(Config())
    let (element, far) = (config.tags[1], config.tags[5].value)
    XCTAssert(Swift.type(of: element) == Observable<String?>.self)
    XCTAssertNil(far)
    let sorted = config.map { $0.tags.sorted() }
    XCTAssertNil(sorted[5].value)
  }

  func testBoundElementsOutliveTheirList() {
    let config = Observable(Config())
    let (tag, name, label, copy) = (BoundEntry(), BoundEntry(), BoundLabel(), Observable(""))
    tag <-> config.tags[1]
    name <-> config.peers[0].name
    label.bind(to: config.tags[0])
    copy <-> config.tags[1]
    let slice = config.tags[1..<2]
    show(controls: tag, name, label)
    config <~ Config(tags: [], peers: [])
    retype(tag, "x\n")
    retype(name, "x\n")
    copy <~ "y"
    XCTAssertEqual(config.value, Config(tags: [], peers: []))
    XCTAssertEqual(slice.value, [])
    config.tags <~ ["c", "d"]
    XCTAssertEqual([label.text, tag.boundValue, copy.value], ["c", "d", "d"])
  }

  func testABindingToAnElementThatIsYetToComeWaitsForIt() {
    let (config, entry) = (Observable(Config(peers: [])), BoundEntry())
    entry <-> config.peers[0].name
    show(controls: entry)
    config.peers <~ [.init(name: "p")]
    XCTAssertEqual(entry.boundValue, "p")
    retype(entry, "q")
    XCTAssertEqual(config.value.peers, [.init(name: "q")])
  }
}
