import TestSupport

/// Which grammar a file gets, and that nothing is written to one that Knobs does not have.
final class DetectionTests: MainLoopCase {
  private static let foreign = [
    "fstab": "UUID=1 / ext4 defaults 0 1\n",
    "sudoers": "Defaults env_reset\nroot ALL=(ALL:ALL) ALL\n",
    "crontab": "SHELL=/bin/sh\n17 * * * * root true\n",
    "init.lua": "-- mine\nvim.o.number = true\nrequire(\"a\")\n",
    "wm.conf": "monitor = ,preferred\ngeneral {\n  gaps_in = 5\n}\n",
    "shadows.conf": "shadow = true;\nfading = false;\n",
    "style": "/* mine */\nconfiguration {\n  font: \"a\";\n}\n",
    "image": "FROM debian\nUSER me\nWORKDIR /a\n",
    "cheats": "ls lists the files\ncd changes the folder\ncp copies a file\n",
    "sessionrc": "eval $(agent --start)\nexport SOCKET\nexport PID\n",
    "RECORD": "a.py,sha256=AAA,1\nb.py,sha256=BBB,2\n",
    "fonts.conf": "<?xml version=\"1.0\"?>\n<fontconfig>\n</fontconfig>\n",
    "resources": "! mine\n*foreground: #ffffff\n*.background: #000000\n",
    "themerc": "!# mine\nborder.width: 1\nborder.color: #4e4e4e\nmenu.overlap: 2\n*.justify: center\n",
    "haproxy.cfg": "global\n  daemon\nbackend b\n  server s 1.2.3.4:80\n",
    "unbound.conf": "server:\n  interface: 0.0.0.0\n  interface: ::0\n",
    "colors.conf": "$accent = rgb(ffffff)\nsource = a\n",
    "elinks.conf": "bind \"main\" \"o\" = \"goto-url\"\nbind \"main\" \"u\" = \"move-page-up\"\n",
    "xcb.conf": "Allow Overriding Settings=False\n",
    "skhdrc": "cmd + ctrl - d : open -a Terminal\n",
    "session": "conky -c a & sleep 1\n",
    "build": "sbuild -d unstable\n",
    "functions": "for f in a/*; do source $f; done\n",
    "envs": "export A=1\n[ -f a ] && . a\nexport B=2\n",
    "Vagrantfile": "BOX = 'a'\nUSER = 'b'\nVagrant.configure('2') do |c|\n  c.vm.box = BOX\nend\n",
    "panel": "gap_x 1\ngap_y 1\nalignment top\nTEXT\n${color red}${time}\n",
    "signature": "Kind regards\nKeys at: example.org/keys\n",
    "list.m3u": "The Band/First Album/01 One.flac\nOther Band/Live/02 Two.flac\n",
    "feeds": "https://example.org/feed?id=1 news\nhttps://example.org/feed?id=2\n",
    "colours": "a = \"1\", b = \"2\",\nc = \"3\", d = \"4\",\n",
    "run": "#!/usr/bin/env python3\nx = 1\n",
  ]

  func testAForeignFileIsNeverWrittenUnderItsNameOrAnother() throws {
    for (ownName, text) in Self.foreign {
      for name in [ownName, "renamed"] {
        try write(text, to: name)
        for refusal in [knobs("set", "-f", name, "a", "1"), knobs("list", "-f", name)] {
          XCTAssertEqual("\(refusal.status) \(refusal.output)", "1 ", ownName)
          XCTAssert(refusal.errors.hasSuffix("name a format with --format\n"), ownName + refusal.errors)
        }
        XCTAssertEqual(read(name), text)
      }
    }
  }

  func testAFormatCanStillBeForced() throws {
    try write("shadow = true;\n", to: "shadows.conf")
    XCTAssertEqual(knobs("set", "-f", "shadows.conf", "--format", "ini", "shadow", "false;").status, 0)
    XCTAssertEqual(read("shadows.conf"), "shadow = false;\n")
  }

  func testUnknownFilesOfKeysAndValuesStayEditable() throws {
    for text in ["port 1\nbind a b\n", "port = 1\nquiet\n", "port=1\n@a:registry=https://x\n"] {
      let result = text.replacing("1", with: "2")
      try write(text, to: "unknown.conf")
      XCTAssertEqual(knobs("set", "-f", "unknown.conf", "port", "2").errors, "")
      XCTAssertEqual(read("unknown.conf"), result)
    }
  }

  func testAFileOfOnlyCommentsGetsTheGrammarOfItsDefaultsAndNotThatOfItsProse() throws {
    let text = "# Note: one of two\n# Default: BACKUP = 0\n#BACKUP = 0\n"
    try write(text, to: "unknown.conf")
    XCTAssertEqual(knobs("set", "-f", "unknown.conf", "BACKUP", "1").errors, "")
    XCTAssertEqual(read("unknown.conf"), text + "BACKUP = 1\n")
  }

  func testContentPicksNoProgramsDialect() throws {
    let files = [
      "server.listen": "server {\n  listen 1;\n}\n", "Host.a.User": "Host a\n  User 1\n",
      "base-index": "set -g base-index 1\n", "set.$mod": "set $mod 1\n", "A[0]": "A=(1 2)\n", "a.b": "a:\n  b: 1\n",
    ]
    for (key, text) in files {
      try write(text, to: "unknown")
      XCTAssertEqual(knobs("get", "-f", "unknown", key).status, 1, text)
    }
  }

  func testContentOfAnotherGrammarVetoesAClaim() throws {
    let xml = "<?xml version=\"1.0\"?>\n<service-group>\n  <name a=\"b\">%h</name>\n</service-group>\n"
    try write(xml, to: "avahi/ssh.service")
    XCTAssert(knobs("set", "-f", "avahi/ssh.service", "Unit.A", "1").errors.contains("has tags"))
    for name in ["nginx/app.conf", "sway/config.d/app", "bashrc"] {
      try write("[app]\nk = 1\n", to: name)
      XCTAssertEqual(knobs("set", "-f", name, "app.n", "2").errors, "", name)
      XCTAssertEqual(read(name), "[app]\nk = 1\nn = 2\n")
    }
  }

  func testABrokenFileKeepsItsClaim() throws {
    try write("a 1;\nhttp {\n", to: "nginx.conf")
    XCTAssert(knobs("set", "-f", "nginx.conf", "a", "2").errors.contains("never closed"))
  }

  func testAFileIsReadAsTheProgramThatIncludesItDoes() throws {
    try write("[includeIf \"gitdir:~/work/\"]\n\tpath = work/me\n", to: ".gitconfig")
    try write("include parts/*\n", to: "dotfiles/sway/config")
    let files = [
      ("work/me", "work/other", "[a \"b\"]\n\tc = 1\n", "a.b.C"),
      ("dotfiles/sway/parts/a", "dotfiles/sway/other", "bar {\n  height 1\n}\n", "bar.height"),
    ]
    for (name, stray, text, key) in files {
      try write(text, to: name)
      try write(text, to: stray)
      XCTAssertEqual(knobs("get", "-f", name, key).output, "1\n", name)
      XCTAssertEqual(knobs("get", "-f", stray, key).status, 1, name)
    }
  }

  func testTheTargetOfAProgramsLinkIsItsFile() throws {
    try write("[a \"b\"]\n\tc = 1\n", to: "dotfiles/main")
    try FileManager.default.createSymbolicLink(atPath: path(".gitconfig"), withDestinationPath: "dotfiles/main")
    XCTAssertEqual(knobs("get", "-f", "dotfiles/main", "A.b.C").output, "1\n")
  }

  func testTheFolderCountsHoweverThePathIsSpelled() throws {
    try FileManager.default.createDirectory(atPath: path(".git"), withIntermediateDirectories: true)
    try write("[a \"b\"]\n\tc = 1\n", to: ".git/config")
    try FileManager.default.createSymbolicLink(atPath: path("link"), withDestinationPath: ".git/config")
    for name in ["config", "./config", "../.git//config", "../link"] {
      let command = "cd .git && \(product("knobs-cli")) get -f \(name) A.b.C"
      XCTAssertEqual(run(["sh", "-c", command]).output, "1\n", name)
    }
  }
}
