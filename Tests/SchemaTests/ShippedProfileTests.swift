import TestSupport

@testable import KnobsPrograms

final class ShippedProfileTests: MainLoopCase {
  func testEachIsWholeAndNamesItsFilesBeforeItsFirstEmptyLine() {
    XCTAssertEqual(ShippedProfiles.claims, ShippedProfiles.ids.compactMap { ShippedProfiles.profile($0)?.claim })
  }
}
