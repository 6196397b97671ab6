import TestSupport

final class LifetimeTests: DisplayCase {
  func testReleasedOwnerIsNotCalledAndItsClosureIsFreed() {
    let model = Observable(0)
    weak var captured: Log<Int>?
    do {
      let (owner, token) = (Log<Int>(), Log<Int>())
      captured = token
      model.subscribe(owner) { _, _, _ in XCTFail("called, holding \(token)") }
    }
    model <~ 1
    XCTAssertNil(captured)
  }

  func testDestroyedWidgetEndsItsBindingAndIsFreed() {
    let (model, box) = (Observable("a"), Box(column: []))
    weak var wrapper: BoundEntry?
    let finalized = Finalization()
    do {
      let entry = BoundEntry()
      entry <-> model
      box.append(entry)
      finalized.watch(entry)
      wrapper = entry
    }
    model <~ "b"
    XCTAssertEqual(wrapper?.boundValue, "b", "the parent keeps the wrapper alive")
    wrapper?.destroy()
    model <~ "c"
    XCTAssertNil(wrapper)
    XCTAssertEqual(finalized.count, 1)
  }

  func testUnparentedWidgetDiesWithItsWrapper() {
    let (model, finalized) = (Observable(true), Finalization())
    do {
      let control = BoundSwitch()
      control <-> model
      finalized.watch(control)
    }
    model <~ false
    XCTAssertEqual(finalized.count, 1)
  }

  func testRebindingAndReparentingLeaveOneBinding() {
    let (old, new, entry) = (CountedModel("old"), CountedModel("new"), BoundEntry())
    let (left, right) = (Box(column: [entry]), Box(column: []))
    let stale = entry <-> old.observable
    entry <-> new.observable
    stale.cancel()
    show(controls: left, right)
    right.append(entry)
    old.value = "ignored"
    entry.focus()
    press("End", "s")
    XCTAssertEqual(old.writes, [])
    XCTAssertEqual(new.writes, ["news"])
  }

  func testLinkKeepsNeitherRootAlive() {
    final class Token: Equatable {
      static func == (left: Token, right: Token) -> Bool { left === right }
    }
    let kept = Observable(0)
    weak var token: Token?
    do {
      let other = Observable(Pair(1, Token()))
      token = other.value.second
      kept <-> other.first
      other.first <~ 2
    }
    XCTAssertEqual(kept.value, 2)
    XCTAssertNil(token)
    kept <~ 3
  }
}

/// Counts the watched widgets that GObject has finalized.
@MainActor
final class Finalization {
  nonisolated(unsafe) private(set) var count = 0

  func watch(_ widget: Widget) {
    g_object_set_data_full(widget.cast(), "test-finalization", Unmanaged.passRetained(self).toOpaque()) { data in
      data.map { Unmanaged<Finalization>.fromOpaque($0).takeRetainedValue().count += 1 }
    }
  }
}
