import TestSupport

/// What is written to a file whose reader is not known. Tests/Readers/plain.py asks the common readers.
final class PlainEditTests: MainLoopCase {
  private func edit(_ text: String, _ words: [String], as name: String = "a.conf", options: [String] = []) throws
    -> Child
  {
    try write(text, to: name)
    return run([product("knobs-cli"), words.count == 1 ? "unset" : "set", "-f", name] + options + ["--"] + words)
  }

  func testOrdinaryEditsAreMade() throws {
    let cases: [(String, [String], String)] = [
      ("[s]\na = 1\n", ["s.a", "two words"], "[s]\na = two words\n"),
      ("[s]\na = 1\n", ["t.b", "/a/b"], "[s]\na = 1\n\n[t]\nb = /a/b\n"),
      ("[s]\n  a = 1\n  b = 2\n", ["s.a"], "[s]\n  b = 2\n"),
      ("a = \"x\"\nn = 1\n", ["a", "y z"], "a = \"y z\"\nn = 1\n"),
      ("a = \"x\"\nn = 1\n", ["n", "y"], "a = \"x\"\nn = \"y\"\n"),
      ("a = \"x\"\nb = y\n", ["c", "3"], "a = \"x\"\nb = y\nc = 3\n"),
      ("a = \"x\"\nb = \"true\"\n", ["c", "3"], "a = \"x\"\nb = \"true\"\nc = \"3\"\n"),
      ("a \"1\"\n", ["b", "3"], "a \"1\"\nb \"3\"\n"),
      ("n = 1  # why\n", ["n", "2"], "n = 2  # why\n"),
      ("a = x # why\n", ["b", "2"], "a = x # why\nb = 2\n"),
      ("on = Yes\n", ["on", "false"], "on = No\n"),
      ("on = yes\n", ["b", "no"], "on = yes\nb = no\n"),
      ("bg = #101010\n", ["fg", "#eee"], "bg = #101010\nfg = #eee\n"),
      ("[s]\na = x,y\n", ["s.b", "1,2"], "[s]\na = x,y\nb = 1,2\n"),
      ("# mine\na = x\n", ["a", "~/x (1)"], "# mine\na = ~/x (1)\n"),
      ("a.b=1\n", ["c.d", "2"], "a.b=1\nc.d=2\n"),
      ("export A=1\n", ["B", "2"], "export A=1\nexport B=2\n"),
      ("k=1\nk=2\n", ["k[1]", "3"], "k=1\nk=3\n"),
      ("font a b\n", ["font", "c d"], "font c d\n"),
      ("[p]\na=1\n\n[p]\na=2\nb=1\n", ["p.b", "2"], "[p]\na=1\n\n[p]\na=2\nb=2\n"),
      ("[p]\na=1\n\n[p]\na=2\n", ["p[2].a", "3"], "[p]\na=1\n\n[p]\na=2\n\n[p]\na=3\n"),
    ]
    for (text, words, result) in cases {
      XCTAssertEqual(try edit(text, words).errors, "", text)
      XCTAssertEqual(read("a.conf"), result)
    }
  }

  func testEachDoubtIsNamedWithTheWaysOnAndCanBeOverruled() throws {
    let cases: [(String, [String], says: String, typed: String)] = [
      ("k=1\n", ["k", "a # b"], "the # in", "k=a # b\n"),
      ("k=1\n", ["k", "a;b"], "the ; in", "k=a;b\n"),
      ("k=1\n", ["k", "\"q\""], "the \" in", "k=\"q\"\n"),
      ("k=1\n", ["k", "a\\b"], "the \\ in", "k=a\\b\n"),
      ("k=1\n", ["k", " a"], "whitespace around", "k= a\n"),
      ("[s]\nk=1\n", ["s.k", "a,b"], "the , in", "[s]\nk=a,b\n"),
      ("[s]\nk=1\n", ["s.k", "a=b"], "the = in", "[s]\nk=a=b\n"),
      ("[s]\nk=1\n", ["s.k", "50%"], "the % in", "[s]\nk=50%\n"),
      ("KEY=1\n", ["KEY", "a b"], "at a space", "KEY=a b\n"),
      ("KEY=`a b`\n", ["KEY", "c d"], "at a space", "KEY=c d\n"),
      ("pid=$(pidof a)\n", ["pid", "c d"], "at a space", "pid=c d\n"),
      ("--k=a\n", ["--k", "a b"], "at a space", "--k=a b\n"),
      ("a \"x\"\n", ["n", "1"], "all of its values have quotes", "a \"x\"\nn 1\n"),
      ("a = \"x\"\n", ["n", "1"], "all of its values have quotes", "a = \"x\"\nn = 1\n"),
      ("a=['x']\n", ["a", "z"], "only some of its texts", "a=z\n"),
      ("k 1\n", ["k", "a b"], "at a space", "k a b\n"),
      ("a=\"x\"\nb=y\n", ["c", "z"], "only some of its texts", "a=\"x\"\nb=y\nc=z\n"),
      ("a=['x']\n", ["c", "z"], "only some of its texts", "a=['x']\nc=z\n"),
      ("x = 1 ;why\n", ["x", "3"], "may be a comment", "x = 3\n"),
      ("t=Room # 4\n", ["t", "Hall"], "may be a comment", "t=Hall # 4\n"),
      ("t=Room # 4\n", ["t", "Room # 5"], "may be a comment", "t=Room # 5\n"),
      ("[s]\na = x[k=1]\n    y[k=2]\n", ["s.a"], "above or below", "[s]\n    y[k=2]\n"),
      ("[s]\na = x \\\nb = 1\n", ["s.b", "2"], "above or below", "[s]\na = x \\\nb = 2\n"),
      ("[a]\ns3 =\n  b = 1\n", ["a.c", "2"], "may be continued", "[a]\ns3 =\n  b = 1\nc = 2\n"),
      ("k=yes\n", ["n", "true"], "it has yes for", "k=yes\nn=true\n"),
      ("k=1\n", ["n", "on"], "nothing in it shows", "k=1\nn=on\n"),
      ("k=1\nquiet\n", ["quiet", "false"], "stands alone", "k=1\nquiet=false\n"),
      ("k=1\nk=2\n", ["k", "3"], "as in k[0]", "k=3\n"),
      ("k=1\nk=2\nn=1\n", ["k"], "as in k[0]", "n=1\n"),
      ("n=a\ns=1\nn=b\ns=2\n", ["t", "1"], "in groups", "n=a\ns=1\nn=b\ns=2\nt=1\n"),
      ("name=1\n", ["log.level", "2"], "has no sections", "name=1\n\n[log]\nlevel=2\n"),
      ("[s]\nk=1\n", ["n", "2"], "belong to sections", "n=2\n[s]\nk=1\n"),
      ("[s]\nk=1\n", ["s.K", "2"], "for a new name", "[s]\nk=1\nK=2\n"),
    ]
    for (text, words, says, typed) in cases {
      let refusal = try edit(text, words)
      XCTAssertEqual("\(refusal.status) \(read("a.conf") ?? "")", "1 " + text, "\(words)")
      XCTAssert([says, "--format", "--no-check"].allSatisfy(refusal.errors.contains), refusal.errors)
      XCTAssertEqual(try edit(text, words, options: ["--dry-run"]).errors, refusal.errors)
      XCTAssertEqual(try edit(text, words, options: ["--no-check"]).errors, "", text)
      XCTAssertEqual(read("a.conf"), typed)
    }
  }

  func testNamingTheReaderSettlesTheDoubt() throws {
    XCTAssertEqual(try edit("[s]\nk=1\n", ["s.k", "a,b"], options: ["--format", "qsettings"]).errors, "")
    XCTAssertEqual(read("a.conf"), "[s]\nk=\"a,b\"\n")
  }

  func testNamingINISettlesTheStructureButNotTheQuoting() throws {
    XCTAssertEqual(try edit("k=1\n", ["s.on", "true"], options: ["--format", "ini"]).errors, "")
    XCTAssertEqual(read("a.conf"), "k=1\n\n[s]\non=true\n")
    for value in ["a # b", "a#b", "a\\b", "\"q\"", " a"] {
      XCTAssertEqual(try edit("k=1\n", ["k", value], options: ["--format", "ini"]).status, 1, value)
    }
  }

  func testANewINIFileTakesASection() {
    XCTAssertEqual(knobs("set", "-f", "new.ini", "s.k", "v").errors, "")
    XCTAssertEqual(read("new.ini"), "[s]\nk=v\n")
  }

  func testAKeyOfRepeatedSectionsNeedsItsIndex() throws {
    for words in [["p.a", "3"], ["p.a"], ["p.new", "3"], ["p"]] {
      let refusal = try edit("[p]\na=1\n\n[p]\na=2\n", words)
      XCTAssert(refusal.status == 1 && refusal.errors.contains("p[0]"), refusal.errors)
    }
  }

  func testAVariableThatSeveralLinesBuildUpIsNotRemovedUnasked() throws {
    let refusal = try edit("PATH=a:$PATH\nexport PATH=\"b:${PATH}\"\n", ["PATH"], as: ".bashrc")
    XCTAssert(refusal.status == 1 && refusal.errors.contains("several lines build up PATH"), refusal.errors)
    XCTAssertEqual(try edit("n=1\nn=$((n + 1))\n", ["n"], as: ".bashrc").status, 1)
    XCTAssertEqual(try edit("A=1\nPATH=a:$PATH\nA=2\n", ["A"], as: ".bashrc").errors, "")
    XCTAssertEqual(knobs("unset", "-f", ".bashrc", "PATH").errors, "")
    XCTAssertEqual(read(".bashrc"), "")
  }

  func testANewSettingStaysOutOfABlockThatAnotherProgramRewrites() throws {
    let cases = [
      ("kitty.conf", "# BEGIN_KITTY_THEME\ninclude a.conf\n# END_KITTY_THEME\n", "font_size", "font_size 2\n", ""),
      ("a.conf", "[s]\n; BEGIN a\na=1\n; END a\n", "s.n", "n=2\n", "[t]\n"),
      ("a.toml", "# BEGIN a\na = 1\n# END a\n", "n", "n = 2\n", ""),
      ("a.yaml", "# BEGIN a\na: 1\n# END a\n", "b", "b: 2\n", ""),
      (".tmux.conf", "# BEGIN a\nset -g mouse on\n# END a\n", "base-index", "set -g base-index 2\n", ""),
      (".xinitrc", "# >>> a >>>\nA=1\n# <<< a <<<\n", "B", "export B=2\n", "exec i3\n"),
    ]
    for (name, block, key, line, rest) in cases {
      XCTAssertEqual(try edit(block + rest, [key, "2"], as: name).status, 0)
      XCTAssertEqual(read(name), block + line + rest)
    }
  }

  func testAGeneratedFileIsRefusedWithItsOwnWords() throws {
    let notices = [
      "Generated by a tool, do not edit", "DO NOT EDIT! This file will be overwritten.", "Ansible managed",
    ]
    for (name, line) in [("a.toml", "k = 1\n"), ("a.conf", "k = 1\n"), (".gtkrc-2.0", "k = 1\n")] {
      for notice in notices {
        let refusal = try edit("# \(notice)\n" + line, ["k", "2"], as: name)
        XCTAssert(refusal.status == 1 && refusal.errors.contains(notice), refusal.errors)
        XCTAssertEqual(try edit("# \(notice)\n" + line, ["k", "2"], as: name, options: ["--no-check"]).status, 0)
      }
    }
    for notice in ["Generated once. It will not be overwritten, so edit it.", "Do not edit unless you know how"] {
      XCTAssertEqual(try edit("# \(notice)\nk = 1\n", ["k", "2"]).errors, "")
    }
  }
}
