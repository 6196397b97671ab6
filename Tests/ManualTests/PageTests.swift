import KnobsDocument
import KnobsManual
import TestSupport
import XCTest

/// Pages of a program that does not exist, in the manner of each generator.
final class PageTests: XCTestCase {
  private func entries(_ page: String, as format: ConfigFormat = .ini, prefix: String = "") -> [ManualEntry] {
    var rule = ManualPageRule()
    rule.prefix = prefix
    return ManualPageReader(rule, format: format, negation: "no-").entries(in: page)
  }

  /// Each entry as "key default kind choices".
  private func summary(_ page: String, as format: ConfigFormat = .ini, prefix: String = "") -> [String] {
    entries(page, as: format, prefix: prefix).map { entry in
      let key = (entry.tables[0] + [entry.key]).joined(separator: "/")
      return ([key, entry.fallback, entry.kind?.rawValue] + entry.choices).compactMap { $0 }.joined(separator: " ")
    }
  }

  private let tagged = #"""
    .TH KETTLE 5
    .SH NAME
    kettle \- boils water
    .SH HEATING OPTIONS
    .TP
    .BI heat= degrees
    How hot the water
    gets\(emat most. \" a remark
    .sp
    The default is 95.
    .TP
    .B whistle
    .TQ
    .B beep
    Takes a boolean.
    .SH FILES
    .TP
    .I kettle.conf
    The file.
    """#

  func testTagsGiveKeysWithTheirParagraphsAndTheirHeading() {
    XCTAssertEqual(summary(tagged), ["heat 95", "whistle toggle", "beep toggle"])
    XCTAssertEqual(entries(tagged)[0].help, "How hot the water gets—at most.\n\nThe default is 95.")
    XCTAssertEqual(entries(tagged)[0].topic, "Heating")
    XCTAssertEqual(entries(tagged.replacing("\n", with: "\r\n")), entries(tagged))
  }

  func testScdocHasTermsWithoutIndentTablesAndSectionsThatShareAHeading() {
    let broken =
      ".SH SECTION: warm, cold\n.PP\n\\fBheat\\fR: \n.br\ntypeof: integer \n.br\ndefault: 60 \n.br\nHow hot.\n"
    XCTAssertEqual(summary(broken), ["warm/heat 60 integer"])
    XCTAssertEqual(entries(broken).map(\.tables), [[["warm"], ["cold"]]])
    XCTAssertEqual(entries(broken).map(\.help), ["How hot."])
    let rows = [["Option", "Typeof", "Default", "Description"], ["\\fBlid\\fR", "bool", "true", "Shuts it."]]
    let cells = rows.map { "T{\n" + $0.joined(separator: "\nT}\tT{\n") + "\nT}\n" }.joined()
    XCTAssertEqual(summary(".SH OPTIONS\n.TS\nallbox;c c c c.\n" + cells + ".TE\n"), ["lid true toggle"])
  }

  func testASwitchThatIsDocumentedByItsNegationSaysSo() {
    let page = ".SH OPTIONS\n.TP\n.B --no-lid\nLeaves it open.\n.TP\n.B --beep, --no-beep\nBeeps.\n"
    XCTAssertEqual(entries(page, prefix: "--").map { $0.marks.contains(.describesOff) }, [true, false])
  }

  func testDocBookHasDottedKeysFamiliesAndSectionsInHeadings() {
    let page = #"""
      .SH "VARIABLES"
      .PP
      lid\&.<name>\&.open, lid\&.locked
      .RS 4
      When true, it opens\&. When
      \fBslowly\fR, it takes its time\&.
      .RE
      .PP
      hint\&.*
      .RS 4
      Hints:
      .PP
      descale
      .RS 4
      Defaults to false\&.
      .RE
      .RE
      """#
    let choices = " true slowly false"
    XCTAssertEqual(
      summary(page, as: .git), ["lid/*/open" + choices, "lid/locked" + choices, "hint/*", "hint/descale false toggle"])
    let unit = ".SH \"[BASE] SECTION OPTIONS\"\nThe [BaSe] has these.\n.PP\n\\fIWatts=\\fR\n.RS 4\nPower.\n.RE\n"
    XCTAssertEqual(summary(unit, as: .systemd), ["BaSe/Watts"])
  }

  func testMdocHasItsValuesInMacros() {
    let page = """
      .Sh DESCRIPTION
      .Bl -tag -width Ds
      .It Cm Spout
      Valid arguments are
      .Cm wide
      (the default) or
      .Cm thin ,
      see
      .Xr tap 1 .
      .It Xo Ic lamp
      .Op Ic on | off
      .Xc
      Lights up.
      .El
      """
    XCTAssertEqual(summary(page, as: .spaced), ["Spout wide wide thin", "lamp toggle"])
    XCTAssertEqual(entries(page)[0].help, "Valid arguments are wide (the default) or thin, see tap(1).")
  }

  func testScdocHasRangesOfKeysAndFieldsAfterBreaks() {
    let page = """
      .SH SECTION: leds
      \\fBled0\\fR .. \\fBled2\\fR
      .RS 4
      Colours. Default: \\fIf00\\fR, \\fI0f0\\fR and \\fI00f\\fR.
      .RE
      \\fBblink\\fR:
      .br
      \ttypeof: integer
      .br
      \tdefault: 3
      .br
      \tHow often.
      """
    XCTAssertEqual(summary(page), ["leds/led0 f00", "leds/led1 0f0", "leds/led2 00f", "leds/blink 3 integer"])
    XCTAssertEqual(entries(page).last?.help, "How often.")
  }

  func testOptionsLoseTheirPrefixAndANegatedOneIsOnByDefault() {
    let page = """
      .SH OPTIONS
      .TP
      .B \\-\\-no\\-filter
      Pours it all.
      .TP
      .B \\-\\-keep\\-warm=<no|auto|1\\-60>
      Minutes (default: auto).
      .TP
      .B Ctrl+c
      Stops.
      """
    XCTAssertEqual(summary(page, as: .mpv, prefix: "--"), ["filter yes toggle", "keep-warm auto no auto yes"])
  }

  func testSphinxHasASampleAndThenProse() {
    let option =
      ".INDENT 0.0\n.TP\n.B KEY\n.UNINDENT\n.INDENT 0.0\n.INDENT 3.5\n.nf\nKEY 1.5\n.fi\n.UNINDENT\n.UNINDENT\nSome.\n"
    let page = ".SH ALL\n" + ["litres", "cups"].map { option.replacing("KEY", with: $0) }.joined()
    XCTAssertEqual(summary(page, as: .kitty), ["litres 1.5", "cups 1.5"])
    XCTAssertEqual(entries(page).map(\.help), ["Some.", "Some."])
  }

  func testPodHasItsValuesInTheTagAndTwoTagsForTwoDevices() {
    let page = #"""
      .SH "DESCRIPTION"
      .ie n .IP """tone"" (values: [low/high], default: low)" 4
      .el .IP "\f(CWother\fR" 4
      The \s-1PITCH\s0.
      """#
    XCTAssertEqual(summary(page), ["tone low low high"])
  }

  func testHTMLHasDefinitionListsAndChaptersWithASyntax() {
    let page = """
      <html><h2>1. Water</h2><dl><dt><code>level</code> (<code>integer</code>)</dt><dd><p>Cups &amp; more.</p></dd></dl>
      <h2>2. Looks</h2><h3>2.1. The handle</h3><p>Its side.</p><p><b>Syntax</b>:</p><pre>handle left|right</pre>
      """
    XCTAssertEqual(summary(page, as: .sway), ["level integer", "handle left right"])
    XCTAssertEqual(entries(page).map { "\($0.topic ?? ""): \($0.help)" }, ["Water: Cups & more.", "Looks: Its side."])
  }

  func testAnExampleHasItsHelpAboveOrBehindEachLine() {
    let example = "# The depth.\n#depth = 3\n#width = 4\t# so wide,\n\t\t\t# or wider\n#height = 5\n"
    let found = ExampleFileReader.entries(in: "Text\n```\n\(example)```\n", format: .postgresql)
    XCTAssertEqual(found.map(\.help), ["The depth.", "so wide, or wider", ""])
    XCTAssertEqual(found.map(\.fallback), ["3", "4", "5"])
  }

  func testADamagedPageGivesNoEntryWithoutAKeyOrHelp() {
    var chance = SeededGenerator(seed: 1)
    let scraps = [
      "\\", "\n.", "\"", "\\f", "\\(", "\\[", "\\*", "\n.RE", "\n.RS", "\n.El", "\n.It Xo", "\n.if n \\{",
      "\n.ie t \\{",
      "\n.ds a \\*a\\*a", "\n.Xr", "\n.TP", "\n.SS", "‹", "›", "<", "*", ".", " .. ", "\n.nf", "\0", "é\u{301}",
      "\n.BR",
    ]
    for _ in 0..<300 {
      var page = Array(tagged)
      for _ in 0..<12 { page.insert(contentsOf: chance.pick(scraps), at: chance.below(page.count)) }
      for entry in entries(String(page), as: chance.pick(ConfigFormat.all)) {
        XCTAssertFalse(entry.key.isEmpty || entry.help.isEmpty, String(page))
      }
    }
  }
}
