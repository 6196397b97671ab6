import Synchronization
import TestSupport

@Observable
@MainActor
private final class Account {
  var host = "a"
  var port = 1 {
    didSet { if port > 10 { port = 10 } }
  }
  @ObservationIgnored var hostWrites = 0
  var address: String { "\(host):\(port)" }
  var countedHost: String {
    get { host }
    set { (host, hostWrites) = (newValue, hostWrites + 1) }
  }
}

/// Swift's Observation, in both directions.
final class ObservationTests: DisplayCase {
  private struct Server: Equatable {
    var host = ""
    var port = 0
  }

  private final class Count: Sendable {
    let calls = Atomic(0)
    var value: Int { calls.load(ordering: .relaxed) }
  }

  private func track(_ read: () -> Void) -> Count {
    let count = Count()
    withObservationTracking(read) { count.calls.add(1, ordering: .relaxed) }
    return count
  }

  func testAReadIsTrackedOnceAndOnlyForItsOwnValue() {
    let server = Observable(Server())
    let port = track { _ = server.port.value }
    let isLow = track { _ = server.map { $0.port < 10 }.value }
    let whole = track { _ = server.value }
    server.host <~ "b"
    XCTAssertEqual([port.value, isLow.value, whole.value], [0, 0, 1])
    server.port <~ 1
    XCTAssertEqual([port.value, isLow.value], [1, 0])
    server.port <~ 20
    XCTAssertEqual([port.value, isLow.value, whole.value], [1, 1, 1])
  }

  func testReadsThatAreNoLongerTrackedCostNothingAtALaterWrite() {
    let (quiet, busy) = (Observable(0), Observable(0))
    var reads = 0
    for number in 1...500 {
      _ = track {
        _ = (
          quiet.map {
            reads += 1
            return $0
          }.value, busy.value
        )
      }
      busy <~ number
    }
    reads = 0
    quiet <~ 1
    XCTAssertEqual(reads, 0)
  }

  func testAnEntryAndAPropertyFollowEachOtherWithNoEcho() {
    let (account, entry) = (Account(), BoundEntry())
    entry <-> Observable(account, \.countedHost)
    show(controls: entry)
    let changes = SignalCount("changed", of: entry.pointer)
    for host in ["b", "c"] {
      account.host = host
      wait { entry.boundValue == host }
    }
    XCTAssertEqual([account.hostWrites, changes.count], [0, 2])
    retype(entry, "xy")
    XCTAssertEqual(account.host, "xy")
    XCTAssertEqual(account.hostWrites, 2)
    press("Escape")
    XCTAssertEqual([account.host, entry.boundValue], ["c", "c"])
  }

  func testWhatThePropertyMakesOfAnEditShowsOnCommit() {
    let (account, entry) = (Account(), BoundEntry())
    entry.bind(to: Observable(account, \.port), through: .integer())
    show(controls: entry)
    retype(entry, "50")
    XCTAssertEqual([entry.boundValue, "\(account.port)"], ["50", "10"])
    press("Return")
    XCTAssertEqual(entry.boundValue, "10")
  }

  func testALabelFollowsAComputedProperty() {
    let (account, label) = (Account(), BoundLabel())
    label.bind(to: Derived(account, \.address))
    account.port = 2
    wait { label.text == "a:2" }
  }

  func testALinkLastsAsLongAsTheObjectAndDoesNotKeepIt() throws {
    var account: Account? = Account()
    weak let released = account
    let copy = Observable("")
    copy <-> Observable(try XCTUnwrap(account), \.host)
    account?.host = "b"
    wait { copy.value == "b" }
    copy <~ "c"
    XCTAssertEqual(account?.host, "c")
    settle()
    account = nil
    XCTAssertNil(released)
    copy <~ "d"
    XCTAssertEqual(copy.value, "d")
  }
}
