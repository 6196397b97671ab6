import TestSupport

/// Help and choices for files that have no profile, and what the catalogue adds to a grammar.
final class DescriptionTests: MainLoopCase {
  private static let page = #"""
    .TH TOASTER 1
    .SH OPTIONS
    .TP
    \fB\-\-browning\-level\fR=\fIN\fR
    How dark the bread gets.
    .TP
    \fB\-\-chime\fR=\fIN\fR
    Whether it rings: 1 for on, 0 for off.
    .TP
    \fB\-\-slots\fR=\fIN\fR
    How many are heated, from 1 to 4.
    .TP
    \fB\-\-help\fR
    Prints a summary.
    """#

  private func rows(of text: String, in name: String) throws -> [String: [String: Any]] {
    let rows = try objects(knobs("list", "--json", "-f", write(text, to: name)))
    return Dictionary(rows.map { ("\($0["key"] ?? "")", $0) }) { first, _ in first }
  }

  func testTheLongOptionsOfACommandExplainItsFileAndAddNoRow() throws {
    try write(Self.page, to: ".local/share/man/man1/toaster.1")
    let rows = try rows(of: "browning_level = 3\nchime = 1\nslots = 1\nother = 0\n", in: ".toasterrc")
    XCTAssertEqual(rows["browning_level"]?["description"] as? String, "How dark the bread gets.")
    XCTAssertEqual(rows.keys.sorted(), ["browning_level", "chime", "other", "slots"])
    XCTAssertEqual(["chime", "slots"].map { rows[$0]?["control"] as? String }, ["switch", "number"])
    XCTAssertEqual(
      knobs("set", "-f", ".toasterrc", "chime", "false").errors + knobs("check", "-f", ".toasterrc").output, "")
    XCTAssertEqual(read(".toasterrc"), "browning_level = 3\nchime = 0\nslots = 1\nother = 0\n")
  }

  func testAPageThatSharesOnlyAWordWithTheFileIsNotUsed() throws {
    try write(Self.page, to: ".local/share/man/man1/toaster.1")
    XCTAssertNil(try rows(of: "slots = 1\na = 1\nb = 1\nc = 1\n", in: ".toasterrc")["slots"]?["description"] as? String)
  }

  func testWhatIsInstalledIsOffered() throws {
    let share = ".local/share/"
    try write("", to: share + "themes/Toast/gtk-3.0/gtk.css")
    try write("[Icon Theme]\nDirectories=48\n", to: share + "icons/Crumbs/index.theme")
    try write("", to: ".icons/Knife/cursors/default")
    try write(
      "[Desktop Entry]\nType=Application\nName=Jam\nExec=sh\nMimeType=text/html;\n",
      to: share + "applications/jam.desktop")
    func choices(_ file: String, _ key: String) throws -> [String] {
      let setting = try JSONSerialization.jsonObject(
        with: Data(knobs("explain", "--json", "-f", file, key).output.utf8))
      return (setting as? [String: Any])?["choices"] as? [String] ?? []
    }
    try write("gtk_theme = 'a'\nicon_theme = 'a'\n[cursor]\ntheme = 'a'\n", to: "a.toml")
    let offered = try ["gtk_theme", "icon_theme", "cursor.theme"].map {
      try choices("a.toml", $0).filter(["Toast", "Crumbs", "Knife"].contains)
    }
    XCTAssertEqual(offered, [["Toast"], ["Crumbs"], ["Knife"]])
    try write("[Default Applications]\ntext/html=a.desktop\n", to: "mimeapps.list")
    XCTAssertEqual(try choices("mimeapps.list", "Default Applications.text/html"), ["jam.desktop"])
  }

  func testAFileThatItsProgramIgnoresIsNotEdited() throws {
    try write("general {\n  gaps_in = 5\n}\n", to: ".config/hypr/hyprland.conf")
    XCTAssertEqual(knobs("set", "-p", "hyprland", "general.gaps_in", "6").errors, "")
    try write("", to: ".config/hypr/hyprland.lua")
    for target in [["-p", "hyprland"], ["-f", ".config/hypr/hyprland.conf"]] {
      let refusal = run([product("knobs-cli"), "set", "general.gaps_in", "7"] + target)
      XCTAssert(refusal.status == 1 && refusal.errors.contains("hyprland.lua"), refusal.errors)
    }
    XCTAssertEqual(read(".config/hypr/hyprland.conf"), "general {\n  gaps_in = 6\n}\n")
  }

  func testHyprlandsSourcesAreFollowedThroughItsVariables() throws {
    try write("$parts = ~/.config/hypr/parts\nsource = $parts/*.conf\n", to: ".config/hypr/hyprland.conf")
    try write("general:gaps_in = 5\n", to: ".config/hypr/parts/look.conf")
    XCTAssertEqual(knobs("set", "-p", "hyprland", "general.gaps_in", "6").status, 0)
    XCTAssertEqual(read(".config/hypr/parts/look.conf"), "general:gaps_in = 6\n")
  }

  func testPolybarGetsNoSecondLineOfAKey() throws {
    try write("[colors]\nred = #f00\n", to: "polybar/colors.ini")
    try write("[bar/a]\nheight = 1\ninclude-file = \(path("polybar/colors.ini"))\n", to: "polybar/config.ini")
    XCTAssert(knobs("set", "-f", "polybar/config.ini", "colors.red", "#e00").errors.contains("no second line"))
    XCTAssertEqual(knobs("set", "-f", "polybar/config.ini", "bar/a.height", "2").errors, "")
  }

  func testANewVariableReachesTheProgramsThatTheShellStarts() throws {
    try write("HISTSIZE=1\n", to: ".bashrc")
    for words in [["EDITOR", "vi"], ["PS1", "x"]] { run([product("knobs-cli"), "set", "-p", "bash"] + words) }
    knobs("set", "-p", "profile", "PAGER", "less")
    let variables = run(["bash", "-c", ". .bashrc; . .profile; env"]).output.split(separator: "\n")
    XCTAssertEqual(variables.filter { $0.contains(/^(EDITOR|PAGER|HISTSIZE)=/) }.sorted(), ["EDITOR=vi", "PAGER=less"])
  }

  func testAFirstFileHasTheKeysAndTypesThatItsProgramReads() throws {
    knobs("set", "-p", "vscode", "editor.fontSize", "15")
    knobs("set", "-p", "vscode", #""[go]".editor.tabSize"#, "2")
    let settings = read(".config/Code/User/settings.json")?.filter { !$0.isWhitespace }
    XCTAssertEqual(settings, #"{"editor.fontSize":15,"[go]":{"editor.tabSize":2}}"#)
    knobs("set", "-p", "mise", "tools.node", "22")
    XCTAssertEqual(read(".config/mise/config.toml"), "[tools]\nnode = \"22\"\n")
    for size in ["9", "10.5"] { XCTAssertEqual(knobs("set", "-p", "alacritty", "font.size", size).errors, "") }
    knobs("set", "-f", try write("[Desktop Entry]\n", to: "a.desktop"), "Desktop Entry.Hidden", "yes")
    XCTAssertEqual(read("a.desktop"), "[Desktop Entry]\nHidden=true\n")
    XCTAssertEqual(knobs("set", "-p", "fastfetch", "logo.type", "small").status, 1)
  }
}
