import KnobsGLib
import TestSupport

/// Profiles, manuals and includes on the command line. Tests/Programs has the real programs.
final class ProgramCommandTests: MainLoopCase {
  func testAProgramIsListedBeforeItHasAFileWhichTheFirstEditMakes() throws {
    try installKettle()
    func listed() throws -> String {
      let found = try objects(knobs("programs", "--json")).first { $0["program"] as? String == "kettle" }
      return "\(found?["name"] ?? "") \(found?["file"] ?? "") \(found?["exists"] as? Bool == true)"
    }
    XCTAssertEqual(try listed(), "Kettle \(path(kettleFile)) false")
    XCTAssertEqual(
      try objects(kettle("list", "--json")).map { $0["control"] as? String }, ["number", "switch", "combo", "text"])
    XCTAssertEqual(kettle("set", "heat", "80").errors, "")
    XCTAssertEqual(read(kettleFile), "heat=80\n")
    XCTAssertEqual(try listed(), "Kettle \(path(kettleFile)) true")
    XCTAssert(knobs("--complete", "2", "knobs", "-p", "").output.contains("kettle\n"))
  }

  func testABadProfileIsNamedWithItsLineAndHarmsNoOther() throws {
    try installKettle()
    let faults = [
      "files = ['/a']\nformat = 'xml'": "2:10: format: this must be one of",
      "files = ['/a']\n\nchek = ['a']": "3:8: chek: The key must be one of \"name\"",
      "files = ['/a']\ncheck = 'a {file}'": "2:9: check: this must be a list",
      "files = ['/a']\ncheck = ['a']\n[checking]\ncomplaint = '('": "4:13: checking.complaint: this is not a regular",
      "files = ['/a']\ncheck = ['a']\n[checking]\nrewrite = {new = 'a'}": "4:11: checking.rewrite",
      "files = ['a']": "1:10: files[0]: this must be a path", "name = \n": "1:8: ",
    ]
    for (text, message) in faults {
      try write(text, to: ".config/knobs/programs/bad.toml")
      let programs = knobs("programs")
      XCTAssert(programs.errors.contains("bad.toml:" + message), programs.errors)
      XCTAssert(programs.status == 0 && programs.output.contains("Kettle"))
      XCTAssertEqual(knobs("list", "-p", "bad").errors, programs.errors)
      XCTAssertEqual(kettle("list").errors, "")
    }
  }

  func testEmptyPatternsAndKeysWithoutEffectLeaveAProfileUsable() throws {
    let endings = [
      "check = ['true']\n[checking]\ncomplaint = ''\nsuccess = ''", "[checking]\ncomplaint = '('\nother = 1",
      "[reload]\ncommand = ['true']\nsignal = 'SIGHUP'", "[reload]\nsignal = 'HUP'\nprocess = 'a'\nuser_command = 'a'",
    ]
    for ending in endings {
      try write("files = ['~/pot.ini']\n" + ending, to: ".config/knobs/programs/pot.toml")
      let list = knobs("list", "-p", "pot")
      XCTAssert(list.status == 0 && list.errors.isEmpty, list.errors)
    }
  }

  func testAProfileWithAnEmptyNameIsListedByItsID() throws {
    try write("name = ''\ncommand = 'sh'\nfiles = ['~/a.ini']", to: ".config/knobs/programs/toaster.toml")
    let line = knobs("programs").output.split(separator: "\n").first { $0.hasPrefix("toaster") }
    XCTAssertEqual(line?.split(separator: " ").prefix(2), ["toaster", "toaster"])
  }

  func testTheUsersProfileWinsAndNoneIsTakenFromBesideAFile() throws {
    try write("files = ['~/mine.ini']", to: ".config/knobs/programs/git.toml")
    try write("files = ['~/other.ini']", to: "git.toml")
    knobs("set", "-p", "git", "a.b", "1")
    XCTAssertEqual(read("mine.ini"), "[a]\nb=1\n")
  }

  func testAManualIsAdviceThatWarnsOfAMisspeltKeyAndGivesGetNoDefault() throws {
    try installKettle()
    XCTAssertEqual(kettle("set", "spout", "square").errors + kettle("set", "heat", "tepid").errors, "")
    let misspelt = kettle("set", "whistel", "yes")
    XCTAssert(misspelt.status == 0 && misspelt.errors.hasSuffix("no setting whistel; did you mean whistle?\n"))
    XCTAssertEqual(kettle("check").output, misspelt.errors)
    _ = kettle("unset", "heat")
    XCTAssertEqual(kettle("get", "heat").status, 1)
    XCTAssert(kettle("explain", "heat").output.hasSuffix("The default is 95.\n\nDefault: 95\nNot set\n"))
  }

  func testAManualIsFoundByTheFilesNamePackedOrRedirectedAndReadAgainWhenItChanges() throws {
    try write(".so man5/real.5\n", to: "man/man5/pot.conf.5")
    try write("heat = 1\n", to: "pot.conf")
    for (word, packer) in [("hot", "gzip"), ("warm", "gzip"), ("mild", "xz"), ("tepid", "zstd"), ("cool", "bzip2")] {
      shell("rm -f man/man5/real.*")
      try write(Self.kettlePage.replacing("hot", with: word), to: "man/man5/real.5")
      shell("$1 man/man5/real.5; rm -f man/man5/real.5", packer)
      let explained = run(
        [product("knobs-cli"), "explain", "-f", "pot.conf", "heat"], environment: ["MANPATH": path("man")])
      XCTAssert(explained.output.contains("How \(word) the water"), explained.output + explained.errors)
    }
  }

  func testSearchFindsWordsOfTheHelpInAnyFormWithTheBestFirst() throws {
    try installKettle()
    func keys(_ words: String) throws -> [String] {
      try objects(knobs("search", "--json", "kettle", words)).compactMap { $0["key"] as? String }
    }
    XCTAssertEqual(try keys("noises when boiling"), ["whistle"])
    XCTAssertEqual(try keys("heat"), ["heat", "whistle"])
    XCTAssertEqual(knobs("search", "kettle", "zzzz").status, 1)
  }

  func testAnEditGoesToTheLineThatWinsOrIsRefusedNamingIt() throws {
    try installKettle()
    let early = try write("heat=1\nspout=thin\n", to: ".config/kettle/early")
    let dropIn = try write("\nheat=3\n", to: kettleFile + ".d/b.conf")
    let loser = try write("", to: kettleFile + ".d/a.conf")
    try write("include=early\nheat=2\n", to: kettleFile)
    XCTAssertEqual(kettle("get", "heat").output + kettle("get", "heat", "--effective").output, "2\n3\n")
    XCTAssertEqual(kettle("get", "spout", "--effective").output, "thin\n")
    XCTAssert(kettle("explain", "heat").output.contains("\(early):1: \"1\" (overridden)\n"))
    XCTAssert(kettle("check").output.hasSuffix("heat is overridden by \(dropIn):2\n"))

    let refused = kettle("set", "-f", loser, "heat", "4")
    XCTAssert(refused.status == 1 && refused.errors.contains("\(dropIn):2 takes precedence"), refused.errors)
    XCTAssertEqual(read(kettleFile + ".d/a.conf"), "")
    XCTAssertEqual(kettle("set", "-f", loser, "heat", "4", "--no-check").status, 0)
    XCTAssertEqual(read(kettleFile + ".d/a.conf"), "heat=4\n")

    XCTAssert(kettle("set", "heat", "5", "--dry-run").output.contains("b.conf"))
    XCTAssertEqual(kettle("set", "heat", "5").errors + kettle("set", "spout", "wide").errors, "")
    XCTAssertEqual(read(kettleFile + ".d/b.conf"), "\nheat=5\n")
    XCTAssertEqual(read(".config/kettle/early"), "heat=1\nspout=wide\n")
    XCTAssertEqual(read(kettleFile), "include=early\nheat=2\n")

    XCTAssertEqual(kettle("unset", "heat").errors, "")
    XCTAssertEqual(kettle("get", "heat", "--effective").status, 1)
  }

  func testListTellsTheValueInForceAndItsOriginButNoDefaultFromProse() throws {
    try installKettle()
    let early = try write("spout=thin\n", to: ".config/kettle/early")
    let main = try write("include=early\nwhistle=yes\n", to: kettleFile)
    let rows = try objects(kettle("list", "--json")).map {
      "\($0["key"] ?? "") \($0["effective"] ?? "-") \($0["origin"] ?? "")"
    }
    XCTAssertEqual(
      Set(rows), ["whistle yes \(main):2", "spout thin \(early):1", "heat - default", "include early \(main):1"])
  }

  func testAnEditLeavesAThemeAVendorsFileAndAGeneratedOneAlone() throws {
    try installKettle()
    let others = [
      ".config/kettle/themes/dark": "heat=1\n", ".local/share/kettle/more": "heat=1\n",
      ".config/kettle/made": "# Generated by a script. Do not edit.\nheat=1\n",
      ".config/kettle/dusk": "heat=1\n" + (1...5).map { "c\($0)=#10203\($0)\n" }.joined(),
    ]
    for (name, text) in others {
      let include = "heat=0\ninclude=\(try write(text, to: name))\n"
      try write(include, to: kettleFile)
      XCTAssertEqual(kettle("set", "heat", "0").errors, "", name)
      XCTAssertEqual([read(name), read(kettleFile)], [text, include + "heat=0\n"], name)
    }
  }

  func testAFileThatCannotBeReadIsOutrankedOrRefusesTheEdit() throws {
    try installKettle()
    func set(_ key: String) -> Child {
      run(["unshare", "--user", product("knobs-cli"), "set", "-p", "kettle", key, "1"])
    }
    try write("heat=0\ninclude=closed\n", to: kettleFile)
    chmod(try write("heat=2\n", to: ".config/kettle/closed"), 0)
    XCTAssertEqual(set("heat").status, 0)
    XCTAssertEqual(read(kettleFile), "heat=0\ninclude=closed\nheat=1\n")
    chmod(try write("", to: kettleFile + ".d/closed.conf"), 0)
    XCTAssert(set("spout").errors.contains("may override this, but could not be read"))
  }

  func testGitAgreesOnWhichIncludedLineWins() throws {
    try write("[user]\nname = late\n[credential]\nhelper = b\n", to: "more")
    try write("[user]\nname = own\n[credential]\nhelper = a\n[include]\npath = ~/more\n", to: ".gitconfig")
    XCTAssertEqual(
      knobs("get", "-p", "git", "--effective", "user.name").output, run(["git", "config", "user.name"]).output)
    XCTAssertEqual(knobs("check", "-p", "git").output.split(separator: "\n").map { $0.contains("user.name") }, [true])
  }

  func testLoopsAndHugeGlobsMeetTheirLimits() throws {
    try installKettle()
    for index in 0...1000 { try write("", to: "many/\(index)") }
    try FileManager.default.createSymbolicLink(atPath: path("many/self"), withDestinationPath: ".")
    try FileManager.default.createSymbolicLink(atPath: path("many/again"), withDestinationPath: ".")
    let limits = [
      "kettle.conf": "includes itself", "~/many/*": "up to 1000 files",
      "~/many" + String(repeating: "/*", count: 30): "through 10000 names",
    ]
    for (pattern, limit) in limits {
      try write("include=\(pattern)\n", to: kettleFile)
      XCTAssert(kettle("check").output.contains(limit), pattern)
    }
  }

  func testAFileThatReplacesTheSystemsStartsAsACopyOfIt() throws {
    try installKettle(adding: "template = ['\(try write("# all\nspout=thin\n", to: "system.conf"))']")
    _ = kettle("set", "heat", "1")
    XCTAssertEqual(read(kettleFile), "# all\nspout=thin\nheat=1\n")
  }
}
