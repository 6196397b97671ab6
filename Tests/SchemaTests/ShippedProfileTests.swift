import TestSupport

@testable import KnobsPrograms

final class ShippedProfileTests: MainLoopCase {
  func testEachIsWholeAndNamesItsFilesBeforeItsFirstEmptyLine() {
    XCTAssertEqual(Shipped.claims, Shipped.ids.compactMap { Shipped.profile($0)?.claim })
  }
}
