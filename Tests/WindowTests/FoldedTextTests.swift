import TestSupport

@testable import KnobsPreferences

final class FoldedTextTests: MainLoopCase {
  func testHelpIsNeverCutAtAnAbbreviation() {
    for abbreviation in ["e.g.", "i.e.", "eg.", "(e.g.", "cf."] {
      for count in 8...32 {
        let text = String(repeating: "word ", count: count) + abbreviation + String(repeating: " more", count: 50)
        let start = FoldedText(text).start
        XCTAssert(start.hasSuffix("word…") || start.hasSuffix("more…"), start)
      }
    }
  }

  func testHelpIsCutAfterItsLastWholeSentence() {
    let first = "This is the first sentence, e.g. with an example in it."
    let folded = FoldedText(first + String(repeating: " more", count: 50))
    XCTAssertEqual(folded.start, first)
    XCTAssertEqual(folded.rest?.hasPrefix("more more"), true)
  }

  func testOnlyHelpThatGivesTheDefaultNamesIt() {
    XCTAssert(FoldedText("How long to wait. The default is 500.").names(default: ["500"]))
    XCTAssert(FoldedText("Defaults to “no”.").names(default: ["Off", "no"]))
    XCTAssertFalse(FoldedText("At most 500. The default depends on the system.").names(default: ["500"]))
    XCTAssertFalse(FoldedText("The default is 5000.").names(default: ["500"]))
  }
}
