import TestSupport

final class NumberTests: DisplayCase {
  func testUnfinishedNumbersStayAsTypedAndNoZeroIsWritten() {
    let (model, number) = (CountedModel(2.5), BoundNumber<Double>())
    number <-> model.observable
    show(controls: number)
    for text in ["-", "1.", "1e", ""] {
      retype(number, text)
      XCTAssertEqual(number.focusTarget.entryText, text)
    }
    XCTAssertFalse(model.writes.contains(0))
    XCTAssertEqual(model.value, 2.5)
  }

  func testRefusedPortNamesTheRangeAndLeavesTheOldValue() {
    let (port, number, entry) = (Observable(443), BoundNumber(in: 1...65535), BoundEntry())
    number <-> port
    entry.bind(to: port, through: .integer(in: 1...65535))
    show(controls: number, entry)
    for (control, problem) in [(number as Widget, number.problem), (entry, entry.problem)] {
      for text in ["70000", "abc"] {
        retype(control, text)
        press("Return")
        XCTAssertEqual(problem.value, "Enter a whole number from 1 to 65535")
        XCTAssertEqual([control.focusTarget.entryText, "\(port.value)"], [text, "443"])
        XCTAssertTrue(control.focusTarget.hasStyle("error"))
      }
      press("Escape")
      XCTAssertEqual(control.focusTarget.entryText, "443")
      XCTAssertNil(problem.value)
    }
  }

  func testVisitingAFieldWritesNothing() {
    let (model, number) = (CountedModel(1.234), BoundNumber<Double>(step: 0.1))
    number <-> model.observable
    show(controls: number)
    press("Tab", "Return", "Tab")
    XCTAssertEqual(number.focusTarget.entryText, "1.234")
    XCTAssertEqual(model.writes, [])
  }

  func testSteppingIsExactAndStopsAtTheEndsOfTheType() throws {
    let (model, number) = (Observable(9_007_199_254_740_993), BoundNumber<Int>(step: 1))
    number <-> model
    show(controls: number)
    click(try number.control("Increase"))
    XCTAssertEqual(model.value, 9_007_199_254_740_994)
    number.focus()
    for (start, key, end) in [(Int.max - 3, "Page_Up", Int.max), (.max, "Up", .max), (.min, "Down", .min)] {
      model <~ start
      press(key)
      XCTAssertEqual(model.value, end)
    }
  }

  func testCommaAndPointBothMeanAFractionInGerman() throws {
    XCTAssertNotNil(setlocale(LC_NUMERIC, "de_DE.UTF-8"))
    defer { setlocale(LC_NUMERIC, "C") }
    let (model, number) = (Observable(1.25), BoundNumber<Double>())
    number <-> model
    show(controls: number)
    XCTAssertEqual(number.focusTarget.entryText, "1,25")
    for text in ["0,5", "0.5"] {
      model <~ 9
      retype(number, text)
      XCTAssertEqual(model.value, 0.5)
    }
  }

  func testTextThatOnlyLooksLikeANumberIsRefused() {
    for text in ["1,000", "nan", "inf", "0x10", "1e999", "1.2.3"] {
      XCTAssertThrowsError(try Conversion<Double, String>.decimal().parse(text), text)
    }
    XCTAssertEqual(try Conversion<Int, String>.integer().parse(" \u{2212}5\n"), -5)
  }
}
