import KnobsDocument
import TestSupport
import XCTest

final class CommentAndDetectionTests: XCTestCase {
  func testKeysKnowTheirCommentsAndCommentedDefaults() throws {
    let files: [(ConfigFormat, String)] = [
      (.toml, "[t]\n# One\n# two\na = 1\nb = 2 # Behind\n\n# Off\n# c = \"x\"\n"),
      (.ini, "[t]\n; One\n; two\na = 1\nb = 2 ; Behind\n\n# Off\n# c = x\n"),
      (.yaml, "t:\n  # One\n  # two\n  a: 1\n  b: 2 # Behind\n\n  # Off\n  # c: x\n"),
      (
        .json,
        "{\"t\": {\n  // One\n  // two\n  \"a\": 1,\n  \"b\": 2, /* Behind */\n\n  // Off\n  // \"c\": \"x\",\n}}"
      ),
    ]
    for (format, text) in files {
      let document = try format.document(text)
      let comments = ["t", "t.a", "t.b", "t.c"].map { CommentIndex(of: document).notes(on: key($0)).comment }
      XCTAssertEqual(comments, [nil, "One\ntwo", "Behind", "Off"], "\(format)")
      XCTAssertEqual(document.commentedDefaults.map { "\($0.path) \($0.value)" }, ["t.c \"x\""], "\(format)")
    }
  }

  func testDefaultsBelongToCommentedSections() throws {
    for (format, text) in [(ConfigFormat.ini, "# [s]\n# k=v\n"), (.yaml, "#s:\n  # Note: prose\n  #k: v\n")] {
      XCTAssertEqual(try format.document(text).commentedDefaults.map(\.path), [key("s.k")])
    }
  }

  func testCommentedDefaultOfNothingButQuotesIsNotQuoted() throws {
    let defaults = try ConfigFormat.systemd.document("[s]\n#k=''''\n").commentedDefaults
    XCTAssertEqual(defaults.map(\.isQuoted), [false])
  }

  func testNameAndPlaceTellTheFormat() {
    let paths: [String: ConfigFormat?] = [
      "/a/b.TOML": .toml, "/a/.eslintrc.json": .json, "/a/b.yml": .yaml, "/h/.gitconfig": .git, "/r/.git/config": .git,
      "/c/gtk-3.0/settings.ini": .keyfile, "/c/app/settings.ini": .ini, "/a/b.desktop": .keyfile,
      "/a/b.service": .systemd,
      "/etc/systemd/system/a.d/b.conf": .systemd, "/a/.env.local": .env, "/c/kitty/kitty.conf": .spaced,
      "/a/config": nil,
    ]
    for (path, format) in paths { XCTAssertEqual(StoredAppFileFormats.format(ofFileAt: path), format, path) }
  }

  func testContentTellsTheFormat() {
    let texts: [String: ConfigFormat?] = [
      "// c\n{\"a\": 1}": .json, "[1, 2]": .json, "[s]\na = b\n": .ini, "[s]\na = \"b\"\n": .ini,
      "a: 1\nb:\n  - c\n": .foreign(.nesting), "#!/bin/sh\nA=1\n": .shell,
      "A=1\nexport b=2\n": .ini, "font_size 11\nmap a b\n": .spaced, "# a=1\n": .ini, "[Unit]\nA=b\n": .ini,
      "": nil,
    ]
    for (text, format) in texts { XCTAssertEqual(FormatDetector.format(of: Array(text.utf8)), format, text) }
  }

  func testKeysRoundTripAndMalformedOnesAreRefused() throws {
    for text in ["font.size", "\"a.b\".c", "keys[2].action", "[0][1]", "\"\".\"a b\""] {
      XCTAssertEqual(try ConfigPath(parsing: text).description, text)
    }
    for text in ["", "a.", ".a", "a..b", "a[", "a[-1]", "a[99999999999999999999]", "\"a", "a[0]b"] {
      XCTAssertThrowsError(try ConfigPath(parsing: text), text)
    }
  }

  func testEditAfterWhichTheFileWouldPassForAnotherEncodingIsRefused() throws {
    var marked = try ConfigDocument(bytes: Array("a=1\n".utf8) + [0xFE, 0xFF, 0x0A], format: .ini)
    XCTAssertThrowsError(try marked.apply(unset("a")))
  }
}
