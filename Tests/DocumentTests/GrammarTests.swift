import KnobsDocument
import TestSupport
import XCTest

/// What needs no real reader. `scripts/test readers` asks those.
final class GrammarTests: XCTestCase {
  private func commented(_ text: String, in format: ConfigFormat) throws -> [String] {
    try format.document(text).commentedDefaults.map(\.path.description)
  }

  func testProseIsNoSetting() throws {
    XCTAssertEqual(try commented("# start a terminal\n# bindsym $mod+d exec a\n", in: .sway), ["bindsym.$mod+d"])
    XCTAssertEqual(try commented("# Use the agent\n#Port 22\n#Match User a\n#\tPermitTTY no\n", in: .sshd), ["Port"])
    XCTAssertEqual(try commented("# A=1 is fine\n#B=2\nif a; then\n#C=3\nfi\n", in: .shell), ["B"])
    XCTAssertEqual(try commented("#   name = value\n#port = 1 # p\n", in: .postgresql), ["port"])
    XCTAssertEqual(try commented("# [If you are in doubt, read on]\n#a=1\n", in: .ini), ["a"])
    XCTAssertEqual(try commented("# It is put in the home\n# directory before $MAIL\n", in: .spaced), [])
    XCTAssertEqual(try commented("# set this as you like\n# set -g mouse on\n", in: .tmux), ["mouse"])
  }

  func testACommentedKeyKeepsItsTableOrHasNoPlace() throws {
    let json = "{\n// \"mpd\": {\n//   \"format\": \"a\",\n// },\n// \"l\": [\n// \"x\": 1\n// ],\n// \"top\": 1\n}"
    XCTAssertEqual(try commented(json, in: .json), ["mpd.format", "top"])
    let nginx = "http {\n  # gzip on;\n  #server {\n  #  listen 1;\n  #}\n}\n"
    XCTAssertEqual(try commented(nginx, in: .nginx), ["http.gzip"])
  }

  func testOnlyAssignmentsThatAlwaysRunAreSettings() throws {
    let text = """
      A=1 run
      true && B=1
      case $x in
        done) C=1 ;;
      esac
      f() { D=1; }
      function g {
        E=1
      }
      F=$(case a in a) echo ")";; esac)
      (( G = 1 << 2 ))
      H=1 &
      export I=1
      return
      J=1

      """
    XCTAssertEqual(try ConfigFormat.shell.document(text).value.table?.keys, ["F", "I"])
    ConfigFormat.shell.expect("A=1\nreturn\n", set("B", 2), gives: "A=1\nB=2\nreturn\n")
    XCTAssert(ConfigFormat.shell.refusal("if a; then\n", set("B", 2)).hasPrefix("1:1: what begins here"))
  }

  func testTmuxKeepsItsOtherCommands() throws {
    let text = "set -ga a 1\n%if 1\nset -g b 1\n%endif\nset -g c 1 ; set -g d 1\nset -g e 1\n"
    let document = try ConfigFormat.tmux.document(text)
    XCTAssertEqual(document.value.table?.keys, ["e"])
    XCTAssertEqual(document.otherCommands.count, 5)
  }

  func testBrokenBlocksNameTheirLine() {
    XCTAssertEqual(ConfigFormat.nginx.refusal("a 1;\nhttp {\n"), "2:6: what begins here is never closed")
    XCTAssertEqual(ConfigFormat.sway.refusal("a 1\n}\n"), "2:1: this } closes no block")
  }

  func testTheNewerGrammarsNameTheLineOfAMistake() {
    let mistakes: [(ConfigFormat, String)] = [
      (.hyprland, "a = 1\ng {\n"), (.kdl, "a 1\nb \"x\n"), (.kdl, "a 1\n/* /* */\n"),
      (.rofi, "a { b: 1; }\nc { d: 1 }\n"), (.libconfig, "a = 1;\na = 2;\n"), (.libconfig, "a = 1;\nb = [1, \"x\"];\n"),
      (.pipewire, "a = 1\nb = [\n"),
    ]
    for (format, text) in mistakes { XCTAssertEqual(format.refusal(text).prefix(2), "2:", text) }
  }

  func testCommentsNestInWhatRofiDumps() {
    let dump = "configuration {\n/*\ta: '-' /* unsupported */;*/\n\tb: 1;\n}\n"
    ConfigFormat.rofi.expect(dump, set("configuration.b", 2), gives: dump.replacing("1", with: "2"))
  }

  func testOneOfTwoNodesBecomesAnotherKind() {
    XCTAssert(ConfigFormat.kdl.refusal("a 1\na 2\n", set("a", .list([]))).hasSuffix("needs one or more scalars"))
    ConfigFormat.kdl.expect("a { b; } // c\na { d; }\n", set("a[1]", 1), gives: "a { b; } // c\na 1\n")
  }

  func testPicomTakesTheLastOfTwoSettings() {
    ConfigFormat.picom.expect("a = 1;\nb = 1;\na = 2;\n", set("a", 3), gives: "a = 1;\nb = 1;\na = 3;\n")
    ConfigFormat.picom.expect("a = 1;\nb = 1;\na = 2;\n", unset("a"), gives: "b = 1;\n")
  }

  func testYAMLKeepsToWhatItsReadersExpect() {
    ConfigFormat.yaml.expect("m: 0644\n", set("m", 384), gives: "m: 384\n")
    ConfigFormat.yaml.expect("l: []\n", set("l[0].a", 1), gives: "l:\n  - a: 1\n")
  }
}
