import TestSupport

final class LongTextTests: WindowCase {
  func testMegabyteOnOneLineStallsNeitherOpeningNorAnEditBesideIt() throws {
    let long = "blob = '" + String(repeating: "x y", count: 333_333) + "'\n"
    let window = try open(long + "name = 'a'\n", as: "a.toml", at: "name")
    XCTAssert(window.shownTexts.contains("This text is too long to be edited here"))
    XCTAssertEqual(window.pointer.all(gtk_entry_get_type()).filter { $0.entryText.count > 100 }.count, 0)
    type("b\n")
    wait { read("a.toml") == long + "name = 'b'\n" }
    try write("blob = 'short'\n", to: "a.toml")
    try wait { try window.hasControl("Blob") && window.control("Blob").entryText == "short" }
    try write(long, to: "a.toml")
    wait { window.shownTexts.contains("This text is too long to be edited here") }
  }

  func testLongTextBecomesASecretWhenAnotherProgramPutsOneIntoIt() throws {
    let words = (0..<100_000).map { "a\($0)=b " }.joined()
    let window = try open("A='\(words)'\n", as: "a.env")
    let isSecret = { window.store.form.settings.map(\.isSecret) }
    XCTAssertEqual(isSecret(), [false])
    try write("A='\(words)password=hunter2'\n", to: "a.env")
    wait { isSecret() == [true] }
  }
}
