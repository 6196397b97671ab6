import TestSupport

/// Shell values are expanded or literal as the user says, and in force afterwards. bash is the witness.
final class ShellValueTests: MainLoopCase {
  private func set(_ arguments: String...) -> Child { run([product("knobs-cli"), "set", "-f", ".bashrc"] + arguments) }

  /// What a program that bash starts would find, or with `isExported` false the shell itself.
  private func value(of name: String, isExported: Bool = false) -> String {
    shell("OTHER=o; source .bashrc; " + (isExported ? "bash -c 'printf %s \"$\(name)\"'" : "printf %s \"$\(name)\""))
      .output
  }

  func testAValueThatCouldBeExpandedNeedsToBeToldWhich() throws {
    for (old, text) in [
      ("", "$HOME/bin:$PATH"), ("A=\"$OTHER\"\n", "pa$$w0rd"), ("A=1\n", "~/a"), ("A='`a`'\n", "`b`"),
    ] {
      try write(old, to: ".bashrc")
      let refused = set("A", text)
      XCTAssert(refused.status == 1 && refused.errors.contains("--expand or --literal"), refused.errors)
      XCTAssertEqual(read(".bashrc"), old)
      XCTAssertEqual(set("A", text, "--literal").errors, "")
      XCTAssertEqual(value(of: "A"), text)
    }
    XCTAssertEqual(set("A", "a", "--literal", "--expand").status, 2)
  }

  func testExpandMakesEachKindOfExpansionLive() throws {
    let home = shell("printf %s ~").output
    for (text, expanded) in [
      ("$HOME/a b", home + "/a b"), ("~/a b", home + "/a b"), ("`echo x`$(echo y) \"${OTHER}\"", "xy \"o\""),
    ] {
      try write("A='\(text)'\n", to: ".bashrc")
      XCTAssertEqual(set("A", text, "--expand").errors, "")
      XCTAssertEqual(value(of: "A"), expanded)
    }
  }

  func testWhatTheOldValueExpandedStaysLiveUnasked() throws {
    try write("A=\"$OTHER/a\"\n", to: ".bashrc")
    XCTAssertEqual(set("A", "${OTHER}b").errors, "")
    XCTAssertEqual(value(of: "A"), "ob")
    XCTAssertEqual(set("A", "$OTHER2").status, 1)
  }

  func testInAnEnvFileAValueIsLiteralAndElsewhereNothingCanBeExpanded() throws {
    try write("A=\"${OTHER}\"\n", to: ".env")
    XCTAssertEqual(knobs("set", "-f", ".env", "A", "pa$$w0rd").errors, "")
    XCTAssertEqual(shell("source .env; printf %s \"$A\"").output, "pa$$w0rd")
    XCTAssertEqual(knobs("set", "-f", "a.toml", "a", "$b", "--expand").status, 1)
    XCTAssertEqual(knobs("set", "-f", "a.toml", "a", "$b", "--literal").status, 0)
  }

  func testTheLinesThatBuildUpAVariableAreAList() throws {
    try write("export A=\"a:$A\"\nB=1\nexport A=\"b:$A\"\n", to: ".bashrc")
    XCTAssertEqual(knobs("get", "-f", ".bashrc", "A").output.filter { !$0.isWhitespace }, #"["a:$A","b:$A"]"#)
    XCTAssertEqual([knobs("unset", "-f", ".bashrc", "A").status, set("A", "c").status], [1, 1])
    XCTAssertEqual(set("A[2]", "c:$A", "--expand").errors + set("A[0]", "d:$A").errors, "")
    XCTAssertEqual(knobs("unset", "-f", ".bashrc", "A[1]").errors, "")
    XCTAssertEqual(value(of: "A", isExported: true), "c:d:")
  }

  func testANewLineGoesBelowWhatWouldChangeIt() throws {
    try write("A=9\n", to: "more")
    for later in ["A+=2", "unset A", "source ~/more", "if [ -f ~/more ]; then\n  . ~/more\nfi"] {
      try write("A=1\n\(later)\nB=1\n", to: ".bashrc")
      XCTAssertEqual(set("A", "1").errors, "")
      XCTAssertEqual(value(of: "A"), "1", later)
      XCTAssertEqual(read("more"), "A=9\n")
    }
  }

  func testALineThatIsCommentedOutKeepsItsExportAndASwitchIsOffAsAComment() throws {
    let text = "#export A='x;$y'\n#force=yes\nif [ -n \"$force\" ]; then B=on; fi\nunset force\n"
    try write(text, to: ".bashrc")
    XCTAssertEqual(set("force", "no").errors, "")
    XCTAssertEqual(read(".bashrc"), text)
    XCTAssertEqual(set("force", "yes").errors + set("A", "x;$y").errors, "")
    XCTAssertEqual([value(of: "B"), value(of: "A", isExported: true)], ["on", "x;$y"])
    XCTAssertEqual(set("force", "no").errors, "")
    XCTAssertEqual(value(of: "B"), "")
  }
}
