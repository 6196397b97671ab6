import XCTest

@testable import KnobsDocument

final class DiagnosticMaskingTests: XCTestCase {
  func testASecretIsHiddenAsItReadsAlthoughOnlyTheCheckedTextNamesIt() {
    let text = #"{"env": [{"name": "DB_PASSWORD", "value": "hun\"ter2x"}]}"#
    let shown = masking(#"cannot use hun"ter2x here"#, about: text)
    XCTAssert(shown.hasPrefix("cannot use ") && !shown.contains("ter2x"), shown)
  }

  func testASecretThatIsToldByItsLookIsHiddenAsItReads() {
    let text = #"{"key": "q8Zr3LmW\/x7Tn2VbK9sYd4HfJ6gPc1Ae"}"#
    let shown = masking("cannot use q8Zr3LmW/x7Tn2VbK9sYd4HfJ6gPc1Ae here", about: text)
    XCTAssertEqual(shown, "cannot use \(SecretNames.mask) here")
  }

  func testASecretInsideAValueIsHiddenAsItReads() {
    let text = #"{"url": "https://kim:h\u00e4nter2x@example.org"}"#
    let shown = masking("example.org refuses hänter2x", about: text)
    XCTAssertEqual(shown, "example.org refuses \(SecretNames.mask)")
  }

  private func masking(_ diagnostic: String, about text: String) -> String {
    SecretMasker.byNames.masking(diagnostics: [diagnostic], about: Array(text.utf8))[0]
  }
}
