import TestSupport
import XCTest

@testable import KnobsDocument

/// In a large file, edits share a scan. That must give the bytes that one edit after another does.
final class BatchTests: XCTestCase {
  private static let samples: [(format: ConfigFormat, text: String)] = [
    (
      .json,
      "{\n  \"a\": {\n    \"k0\": 1,\n    // c\n    \"k1\": \"x\",\n    \"k2\": 3\n  },\n  \"b\": {\"k0\": 1, \"k1\": 2},\n  \"c\": {}\n}\n"
    ),
    (.toml, "c.k0 = 1\nc.k1 = 2\nb = {k0 = 1, k1 = 2}\n\n[a]\nk0 = 1  # c\n# k3 = 4\nk1 = 'x'\nk2 = 3"),
    (.yaml, "a:\n  k0: &n 1\n  k1: *n\n  k2: x\nb: {k0: 1, k1: 2}\nc:\n  k0: 1\n"),
    (.ini, "[a]\nk0=1\nk1=\n;k3=4\nk2=x\n\n[b]\nk0=1\nk0=2\n[c]\n"),
    (.git, "[a]\r\n\tk0 = 1\r\n\tk1\r\n[b]\r\n\tk0 = 1\r\n\tk2 = \"x y\"\r\n"),
    (.nginx, "a {\n  k0 1;\n  k1 2; k2 3;\n}\nb { k0 1; }\n"),
  ]

  func testAnEditThatFailsLeavesTheValuesAsTheyWere() throws {
    let start = try ConfigValue(json: #"{"a": {"list": [1], "none": null, "text": "x"}, "b": 2}"#)
    let failing = ["a.list[3]", "a.list.key", "a.none[1]", "a.text.key", "a.new[2].key", "c[1]"]
    for key in failing {
      var values = start
      XCTAssertThrowsError(try values.apply(set(key, "v")), key)
      XCTAssertEqual(values, start, key)
    }
  }

  func testABatchGivesTheBytesOfItsEditsInTurn() throws {
    var seed: UInt64 = 20
    func random(below limit: Int) -> Int {
      seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      return Int(seed >> 33) % limit
    }
    for (format, text) in Self.samples {
      let padding =
        (format == .json ? "//" : "#") + String(repeating: "x", count: 66_000) + (text.contains("\r") ? "\r\n" : "\n")
      let start = try format.document(padding + text)
      for _ in 0..<12 {
        let edits = (0..<2 + random(below: 5)).map { _ in
          let path = ["a", "a", "b", "c", "d"][random(below: 5)] + ".k\(random(below: 5))"
          return random(below: 3) == 0 ? unset(path) : set(path, "v\(random(below: 9))")
        }
        var (together, inTurn) = (start, start)
        let isTakenInTurn = edits.allSatisfy { (try? inTurn.apply($0)) != nil }
        XCTAssertEqual((try? together.apply(edits)) != nil, isTakenInTurn, "\(format) \(edits)")
        let expected = (isTakenInTurn ? inTurn : start).plainText.dropFirst(padding.count)
        XCTAssertEqual(together.plainText.dropFirst(padding.count), expected, "\(format) \(edits)")
      }
    }
  }

  func testIndependentEditsAreOneBatchAndDependentOnesEndIt() throws {
    let document = try ConfigFormat.toml.document("[a]\nx = 1\ny = 2\n[b]\nx = 1\nz = 1\n")
    let edits = [set("a.x", 5), set("a.z", 6), unset("b.x"), set("c.x", 7), set("c.y", 8)]
    XCTAssertEqual(EditBatch(of: edits[...], in: document).count, 4)
  }
}
