import TestSupport

final class TimeControlTests: DisplayCase {
  private func local(_ day: Int, month: Int = 5, hour: Int = 0) -> Date {
    Calendar.current.date(from: DateComponents(year: 2024, month: month, day: day, hour: hour)) ?? .distantPast
  }

  func testDurationHasNoEchoAndIsTidiedOnEnter() {
    let (model, field) = (CountedModel(Duration.seconds(45)), BoundDuration())
    field <-> model.observable
    show(controls: field)
    let changed = SignalCount("changed", of: field.focusTarget)
    model.value = .seconds(5400)
    XCTAssertEqual([field.focusTarget.entryText, "\(changed.count)"], ["1h30m", "1"])
    XCTAssertEqual(model.writes, [])
    retype(field, "90")
    XCTAssertEqual(field.focusTarget.entryText, "90")
    press("Return")
    XCTAssertEqual(field.focusTarget.entryText, "1m30s")
    XCTAssertEqual(model.writes, [.seconds(9), .seconds(90)])
  }

  func testDurationOutOfRangeRollsBackAndStaysAsTyped() {
    let (model, field) = (Observable(Duration.seconds(45)), BoundDuration(in: .seconds(1) ... .seconds(3600)))
    field <-> model
    show(controls: field)
    retype(field, "2h\n")
    XCTAssertEqual(model.value, .seconds(45))
    XCTAssertEqual([field.focusTarget.entryText, field.problem.value], ["2h", "Enter a duration from 1s to 1h"])
    press("Escape")
    XCTAssertEqual([field.focusTarget.entryText, field.problem.value], ["45s", nil])
  }

  func testDateHasNoEchoAndKeepsWhatItCannotShow() {
    let precise = local(27, hour: 7).addingTimeInterval(0.25)
    let (model, field) = (CountedModel<Date?>(nil), BoundDate())
    field <-> model.observable
    show(controls: field)
    model.value = precise
    field.focus()
    press("Return", "Tab")
    XCTAssertEqual(field.focusTarget.entryText, "2024-05-27 07:00")
    XCTAssertEqual(model.writes, [])
    retype(field, "2024-05-28\n")
    XCTAssertEqual(model.value, local(28))
    retype(field, "")
    XCTAssertNil(model.value)
  }

  func testDateThatMustBeThereRefusesNothingAndNonsense() {
    let (model, field) = (Observable(local(27)), BoundDate())
    field <-> model
    show(controls: field)
    for text in ["", "2024-02-30", "soon"] {
      retype(field, text)
      XCTAssertEqual(field.problem.value, "Enter a date such as 2024-05-27 or 2024-05-27 07:32")
      XCTAssertEqual(model.value, local(27))
    }
  }

  func testCalendarPicksADayInOneWriteAndKeepsTheTime() throws {
    let (model, field) = (CountedModel(local(27, hour: 7)), BoundDate())
    field <-> model.observable
    let window = show(controls: field, BoundLabel().sized(width: 400, height: 400))
    click(try window.control("Choose a Date"))
    press("ctrl+Right")
    XCTAssertEqual(model.writes, [])
    click(try window.control("Set Date"))
    XCTAssertEqual(model.writes, [local(27, month: 6, hour: 7)])
  }
}
