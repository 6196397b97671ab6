import KnobsDocument
import TestSupport

final class RenamingTests: XCTestCase {
  func testOnlyTheNameChanges() {
    ConfigFormat.json.expect(
      #"{"a": 1 /* c */, "b": 2}"#, .rename(key("a"), to: "x y"), gives: #"{"x y": 1 /* c */, "b": 2}"#)
    ConfigFormat.yaml.expect(
      "a: # c\n  a: 1\nb: 2\n", .rename(key("a"), to: "no"), gives: "\"no\": # c\n  a: 1\nb: 2\n")
    ConfigFormat.toml.expect(
      "[a.a] # c\na = 1\n[a.a.b]\n[z]\n", .rename(key("a.a"), to: "n"), gives: "[a.n] # c\na = 1\n[a.n.b]\n[z]\n")
    ConfigFormat.toml.expect(
      "t.a = 1\nt.b = 2\n", .rename(key("t"), to: "u.v"), gives: "\"u.v\".a = 1\n\"u.v\".b = 2\n")
    ConfigFormat.git.expect(
      "[remote \"origin\"]\n\turl = x\n", .rename(key("remote.origin"), to: "up"), gives: "[remote \"up\"]\n\turl = x\n"
    )
    ConfigFormat.ini.expect("k=1\nz=0\nk=2\n", .rename(key("k"), to: "m"), gives: "m=1\nz=0\nm=2\n")
  }

  func testNameThatIsTakenOrCannotBeWrittenIsRefused() {
    XCTAssertEqual(
      ConfigFormat.toml.refusal("a = 1\nb = 2\n", .rename(key("a"), to: "b")), "1:1: the file already has a key \"b\"")
    XCTAssertNotEqual(ConfigFormat.ini.refusal("a=1\n", .rename(key("a"), to: "b=c\nd")), "accepted")
  }
}
