import XCTest

@testable import KnobsDocument

final class DiagnosticMaskingTests: XCTestCase {
  func testASecretIsHiddenAsItReadsAlthoughOnlyTheCheckedTextNamesIt() {
    let text = #"{"env": [{"name": "DB_PASSWORD", "value": "hun\"ter2x"}]}"#
    let shown = SecretMasker.byNames.masking(diagnostics: [#"cannot use hun"ter2x here"#], about: Array(text.utf8))
    XCTAssert(shown[0].hasPrefix("cannot use ") && !shown[0].contains("ter2x"), shown[0])
  }
}
