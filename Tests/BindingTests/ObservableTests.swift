import TestSupport

final class Log<Value> {
  var values: [Value] = []
}

@MainActor
func record<Value>(_ source: Derived<Value>) -> Log<Value> {
  let log = Log<Value>()
  source.subscribe(log) { log, new, _ in log.values.append(new) }
  return log
}

struct Settings: Equatable {
  struct Server: Equatable {
    var host = "localhost"
    var port = 443
  }

  var server = Server()
  var proxy: Server?
  var tags = ["a", "b"]
  var value = 0.0
}

final class ObservableTests: MainLoopCase {
  func testObserveFiresNowAndSubscribeOnlyOnChanges() {
    let port = Observable(1)
    let log = Log<[Int]>()
    port.observe(on: log) { $0.values.append([$1]) }
    port.subscribe(log) { $0.values.append([$1, $2]) }
    port <~ 2
    port <~ 2
    XCTAssertEqual(log.values, [[1], [2], [2, 1]])
  }

  func testProjectionWritesIntoTheStructAndHearsOnlyOfItsField() {
    let config = Observable(Settings())
    let (ports, wholes) = (record(config.server.port), record(config))
    config.server.host <~ "example.org"
    config[\.server.port] <~ 80
    config[\.value] <~ 1.5
    XCTAssertEqual(ports.values, [80])
    XCTAssertEqual(wholes.values.count, 3)
    XCTAssertEqual(config.value, Settings(server: .init(host: "example.org", port: 80), value: 1.5))
  }

  func testStaleIndexReadsNilAndIgnoresWrites() {
    let config = Observable(Settings())
    let second = config.tags[1]
    let log = record(second)
    second <~ "c"
    config.tags <~ []
    second <~ "d"
    XCTAssertEqual(log.values, ["c", nil])
    XCTAssertEqual(config.value.tags, [])
    XCTAssertNil(config.map(\.tags)[-1].value)
  }

  func testViewThroughAnOptionalCreatesItOnWrite() {
    let config = Observable(Settings())
    let host = config.proxy[default: .init()].host
    XCTAssertEqual(host.value, "localhost")
    XCTAssertNil(config.value.proxy)
    host <~ "proxy"
    XCTAssertEqual(config.value.proxy, .init(host: "proxy"))
  }

  func testTransactionNotifiesOnceAndIsReadableAtOnce() {
    let (first, last) = (Observable(""), Observable(""))
    let log = record(combine(first, last))
    transaction {
      first <~ "Ada"
      XCTAssertEqual(first.value, "Ada")
      last <~ "Lovelace"
      XCTAssertEqual(log.values, [])
    }
    XCTAssertEqual(log.values, [Pair("Ada", "Lovelace")])
  }

  func testUnsubscribeEndsOnlyThatOwnersObservationsOfThatValue() {
    let config = Observable(Settings())
    let (log, other) = (Log<String>(), record(config.server.port))
    config.server.port.subscribe(log) { log, _, _ in log.values.append("port") }
    config.server.host.subscribe(log) { log, _, _ in log.values.append("host") }
    config[\.server.port].unsubscribe(log)
    config.server <~ .init(host: "a", port: 1)
    config.unsubscribe(log)
    config.server <~ .init(host: "b", port: 2)
    XCTAssertEqual(log.values, ["host"])
    XCTAssertEqual(other.values, [1, 2])
  }

  func testObserverMayWriteSubscribeAndCancelInOrder() {
    let number = Observable(0)
    let log = Log<String>()
    var victim: Subscription?
    number.subscribe(log) { log, new, _ in
      log.values.append("enter \(new)")
      if new == 1 {
        victim?.cancel()
        number.subscribe(log) { log, new, _ in log.values.append("late \(new)") }
        number <~ 2
      }
      log.values.append("leave \(new)")
    }
    victim = number.subscribe(log) { log, _, _ in log.values.append("cancelled") }
    number <~ 1
    XCTAssertEqual(log.values, ["enter 1", "leave 1", "enter 2", "leave 2", "late 2"])
  }

  func testRingOfLinksSettlesWithOneCallPerObserver() {
    let ring = [Observable(0.0), Observable(0.0), Observable(0.0)]
    for index in 0..<3 { ring[index] <-> ring[(index + 1) % 3] }
    let logs = ring.map(record)
    ring[0] <~ 5
    ring[1] <~ .nan
    ring[2] <~ .nan
    for log in logs { XCTAssertEqual(log.values.map { "\($0)" }, ["5.0", "nan"]) }
  }

  func testObserversThatFeedEachOtherAreCutOffAndReported() {
    let (a, b, log) = (Observable(0), Observable(0), Log<String>())
    let original = FeedbackLoop.report
    defer { FeedbackLoop.report = original }
    FeedbackLoop.report = { log.values.append($0.description) }
    let feeding = a.subscribe(log) { _, new, _ in b <~ new + 1 }
    b.subscribe(log) { _, new, _ in a <~ new + 1 }
    a <~ 1
    XCTAssertEqual(log.values.count, 1)
    feeding.cancel()
    b <~ -5
    XCTAssertEqual(a.value, -4, "both still work afterwards")
  }

  func testDiamondNotifiesOnceWithNoMixedState() {
    let source = Observable(1)
    let log = record(combine(source.map { $0 * 2 }, source.map { $0 * 3 }))
    source <~ 10
    XCTAssertEqual(log.values, [Pair(20, 30)])
  }

  func testLinkStartsFromTheRightAndBothEndsGetWhatASetterMakesOfAWrite() {
    let (fine, coarse) = (Observable(0), Observable(3))
    let link = fine <-> coarse.map(get: { $0 * 10 }, set: { $0 = $1 / 10 })
    XCTAssertEqual(fine.value, 30)
    fine <~ 47
    XCTAssertEqual([fine.value, coarse.value], [40, 4])
    link.cancel()
    coarse <~ 9
    XCTAssertEqual(fine.value, 40)
  }

  func testAClampedValueGoesBackAlongAChainAndNoObserverSeesTheOther() {
    let (far, copy, model) = (Observable(0), Observable(0), Observable(10))
    copy <-> model.map(get: { $0 }, set: { $0 = min($1, 10) })
    far <-> copy
    let seen = record(far)
    far <~ 50
    XCTAssertEqual([far.value, copy.value, model.value], [10, 10, 10])
    far <~ 3
    copy <~ 50
    XCTAssertEqual(seen.values, [3, 10])
  }

  func testSettersThatNeverAgreeEnd() {
    let (copy, low, high) = (Observable(0), Observable(0), Observable(20))
    copy <-> low.map(get: { $0 }, set: { $0 = min($1, 10) })
    copy <-> high.map(get: { $0 }, set: { $0 = max($1, 20) })
    copy <~ 15
    XCTAssertEqual([low.value, high.value], [10, 20])
  }

  func testLinksSettleBeforeObserversRun() {
    let (a, b, log) = (Observable(0), Observable(0), Log<Int>())
    a.subscribe(log) { log, _, _ in log.values.append(b.value) }
    a <-> b
    a <~ 7
    XCTAssertEqual(log.values, [7])
  }

  func testNaNInOneFieldHidesNoChangeToAnother() {
    let (config, copy) = (Observable(Settings(value: .nan)), Observable(Settings()))
    copy <-> config
    let (ports, values) = (record(config.server.port), record(config[\.value]))
    copy.server.port <~ 1
    config.server.port <~ 2
    XCTAssertEqual(ports.values, [1, 2])
    XCTAssertEqual(copy.value.server.port, 2)
    XCTAssertEqual(values.values.count, 0)
  }
}
