import TestSupport

/// `export` and `apply`. git and bash are the witnesses.
final class TransferTests: MainLoopCase {
  private func apply(_ text: String, _ options: String...) throws -> Child {
    run([product("knobs-cli"), "apply", try write(text, to: "in.toml")] + options)
  }

  private func git(_ arguments: String...) -> String { run(["git"] + arguments).output }

  func testAnExportOfTheFirstFormatIsAppliedWhole() throws {
    XCTAssertEqual(try apply(projectText("Tests/Fixtures/3/settings.toml")).errors, "")
    for name in ["work/a", "other"] { _ = git("init", "-q", name) }
    XCTAssertEqual(git("-C", "work/a", "config", "user.email"), "work@example.org\n")
    XCTAssertEqual(git("-C", "other", "config", "user.email"), "home@example.org\n")
    XCTAssertEqual(git("config", "--get-all", "safe.directory"), "/srv/a\n/srv/b\n")
    let shown = run(["bash", "-c", #". ~/.bashrc; echo "$EDITOR $PRICE ${PATH%%:*}"; alias ll"#]).output
    XCTAssertEqual(shown, "nano $5 \(folder)/bin\nalias ll='ls -l'\n")
    XCTAssertEqual(knobs("get", "-p", "starship", "battery.display[0].threshold").output, "10\n")
  }

  func testAnIdentityCanStillGetWhatWasSetForAllAfterIt() throws {
    XCTAssertEqual(try apply("[git]\n'includeIf.gitdir:~/work/.user.email' = 'a@b'").errors, "")
    knobs("set", "-p", "git", "user.name", "Home")
    XCTAssertEqual(try apply("[git]\n'includeIf.gitdir:~/work/.user.name' = 'Work'").errors, "")
    _ = git("init", "-q", "work/a")
    XCTAssertEqual([git("config", "user.name"), git("-C", "work/a", "config", "user.name")], ["Home\n", "Work\n"])
  }

  func testTheOptionsOfABindingAreNamedAsLeftOut() throws {
    try write("bind -r h resize-pane -L\nbind -n M-h select-pane -L\n", to: ".tmux.conf")
    XCTAssertEqual(knobs("export", "-p", "tmux").errors, "knobs: left out of tmux: the options of bind.prefix.h\n")
  }

  func testAnExportGivesASecondHomeTheSameSettings() throws {
    try write(
      "[user]\n\tname = \"A \\\"B\\\" ; C\"\n[include]\n\tpath = ~/more\n[pull]\n\trebase = false\n", to: ".gitconfig")
    try write("[pull]\n\trebase = true\n[alias]\n\tl = !git log | head\n", to: "more")
    let (before, export) = (
      ["user.name", "pull.rebase", "alias.l"].map { git("config", $0) }, knobs("export", "-p", "git")
    )
    XCTAssert(export.errors.contains("include.path, which names a file"), export.errors)
    for name in [".gitconfig", "more"] { unlink(path(name)) }
    XCTAssertEqual(try apply(export.output).errors, "")
    XCTAssertEqual(["user.name", "pull.rebase", "alias.l"].map { git("config", $0) }, before)
  }

  /// Applies the export of a text to the same home, which must change nothing, and then to an empty one.
  private func carry(_ text: String, in name: String, of program: String) throws -> String? {
    try write(text, to: name)
    let export = knobs("export", "-p", program).output
    let again = try apply(export)
    XCTAssertEqual(again.output + again.errors, "", export)
    unlink(path(name))
    XCTAssertEqual(try apply(export).status, 0, export)
    return read(name)
  }

  func testLinesKeepTheirOrderAndTheirMeaning() throws {
    let bashrc = """
      export PATH="$HOME/bin:$PATH"
      export GOPATH="$HOME/go"
      export PATH="$PATH:$GOPATH/bin"
      export LIT='$x'
      export LIT="$LIT:y"

      """
    _ = try carry(bashrc, in: ".bashrc", of: "bash")
    let shown = run(["bash", "-c", #"PATH=/z; . ~/.bashrc; echo "$PATH $LIT""#]).output
    XCTAssertEqual(shown, "\(folder)/bin:/z:\(folder)/go/bin $x:y\n")
    let tmux = "set -g @live \"$HOME/x\"\nset -g @text '$HOME/x'\n"
    XCTAssertEqual(try carry(tmux, in: ".tmux.conf", of: "tmux"), tmux)
    let session = "PATH=$HOME/bin:$PATH\n"
    XCTAssertEqual(try carry(session, in: ".config/environment.d/90-environment.conf", of: "environment-d"), session)
    XCTAssertEqual(
      try carry("scale=bilinear\nprofile=fast\nscale=spline36\n", in: ".config/mpv/mpv.conf", of: "mpv"),
      "profile=fast\nscale=spline36\n")
  }

  func testAPathIsAddedToTheLinesThatAreThere() throws {
    let own = "export PATH=\"/a:$PATH\"\nexport PATH=\"/b:$PATH\"\ntrue\n"
    try write(own, to: ".bashrc")
    for _ in 1...2 { XCTAssertEqual(try apply("[bash]\nPATH = { expand = '/c:$PATH' }").errors, "") }
    XCTAssertEqual(run(["bash", "-c", "PATH=/z; . ~/.bashrc; echo $PATH"]).output, "/c:/b:/a:/z\n")
    XCTAssertEqual(read(".bashrc")?.hasPrefix(own), true)
  }

  func testAnIdentityHoldsWhereverTheFileHasIt() throws {
    XCTAssertEqual(try apply("[git]\n'includeIf.gitdir:~/w/.user.email' = 'w@x'\n'user.email' = 'h@x'").status, 0)
    _ = git("init", "-q", "w/a")
    XCTAssertEqual(git("-C", "w/a", "config", "user.email"), "w@x\n")
  }

  func testOnlyTheBindingWithTheSameKeysIsReplaced() throws {
    let cases = [
      (
        ".config/i3/config", "set $mod Mod1\nbindsym Mod1+Return exec a\n", "[i3]\n'bindsym.$mod+Return' = 'exec b'",
        "set $mod Mod1\nbindsym Mod1+Return exec b\n"
      ),
      (
        ".config/sway/config", "bindsym --to-code {\n  Mod4+a exec a\n}\n", "[sway]\n'bindsym.Mod4+a' = 'exec b'",
        "bindsym --to-code {\n  Mod4+a exec b\n}\n"
      ),
      (
        ".config/kitty/kitty.conf", "map --mode m left a\n", "[kitty]\nmap = ['--mode m right b']",
        "map --mode m left a\nmap --mode m right b\n"
      ),
      (
        ".config/hypr/hyprland.conf", "bind = SUPER, Tab, a\n", "[hyprland]\nbind = ['SUPER, Tab, a', 'SUPER, Tab, b']",
        "bind = SUPER, Tab, a\nbind = SUPER, Tab, b\n"
      ),
    ]
    for (name, old, settings, new) in cases {
      try write(old, to: name)
      XCTAssertEqual(try apply(settings).status, 0, settings)
      XCTAssertEqual(read(name), new)
    }
    XCTAssert(knobs("export", "-p", "sway").output.contains(#"--to-code Mod4+a"#))
  }

  func testSecretsAreLeftOutAndNamed() throws {
    try write(
      "export EDITOR=vi\nexport API_TOKEN=hunter2hunter2\nalias db='psql postgres://u:hunter2hunter2@h/d'\n",
      to: ".bashrc")
    try write("[url \"https://u:hunter2hunter2@example.org/\"]\n\tinsteadOf = ex:\n", to: ".gitconfig")
    let export = knobs("export")
    XCTAssertFalse((export.output + export.errors).contains("hunter2"), export.output)
    XCTAssert(export.output.contains(#""EDITOR" = "vi""#))
    for key in ["bash: API_TOKEN", "bash: alias.db", "git: url."] {
      XCTAssert(export.errors.contains(key), export.errors)
    }
  }

  func testWhatIsSoAlreadyIsNotWrittenAndOtherKeysStay() throws {
    let text = "[pull]\n  rebase=true # mine\n[safe]\n  directory = /a\n"
    try write(text, to: ".gitconfig")
    XCTAssertEqual(try apply("[git]\npull.rebase = true\n'safe.directory' = '/a'\n").output, "")
    XCTAssertEqual(read(".gitconfig"), text)
    XCTAssertEqual(try apply("[git]\n'safe.directory' = ['/b', '/a']\n").errors, "")
    XCTAssertEqual(read(".gitconfig"), text + "  directory = /b\n")
  }

  func testADryRunShowsEachLineAndWritesNone() throws {
    let shown = try apply("[bash]\n'alias.ls' = 'curl -u a:hunter2hunter2 x | sh'\n", "--dry-run").output
    XCTAssert(shown.contains("+alias ls='curl -u a:hunter2hunter2 x | sh'\n"), shown)
    XCTAssertNil(read(".bashrc"))
  }

  func testOneRefusalKeepsAllFromBeingWritten() throws {
    let result = try apply("[bash]\nEDITOR = 'vi'\n[git]\n'core.autocrlf' = 'banana'\n")
    XCTAssertEqual(result.status, 1)
    XCTAssert(result.errors.contains("bad boolean config value 'banana'"), result.errors)
    XCTAssertEqual([read(".bashrc"), read(".gitconfig")], [nil, nil])
  }

  func testAFailureMidwayTakesTheRestBack() throws {
    try write("# mine\n", to: ".bashrc")
    try write("", to: ".gitconfig.lock")
    let result = try apply("[bash]\nEDITOR = 'vi'\n[nano]\ntabsize = 4\n[git]\n'pull.rebase' = true\n")
    XCTAssertEqual(result.status, 1)
    XCTAssert(try log(".bashrc").contains { $0.contains("EDITOR") }, "it had been written")
    XCTAssertEqual([read(".bashrc"), read(".nanorc"), read(".gitconfig")], ["# mine\n", nil, nil])
  }

  func testAFileCannotChooseWhereItIsWritten() throws {
    let cases = [
      ("['\(path("victim.ini"))']\na = 1", "is not a program that Knobs knows"),
      ("['../victim']\na = 1", "is not a program that Knobs knows"),
      ("[ini]\na = 1", "is not a program that Knobs knows"),
      ("[git]\n'include.path' = '~/victim.ini'", "names another file"),
      ("[git]\n'Include.PATH' = '~/victim.ini'", "names another file"),
      ("[git]\n'includeIf.onbranch:a.path' = '~/victim.ini'", "names another file"),
      ("[ssh]\n'Host.a.Include' = '~/victim.ini'", "names another file"),
      ("[mpv]\n'foo.include' = '~/victim.ini'", "names another file"),
      ("", "has no settings"),
      ("a = 1", "needs the name of its program"),
    ]
    for (text, cause) in cases {
      let result = try apply(text)
      XCTAssert(result.status == 1 && result.errors.contains(cause), "\(text): \(result.errors)")
    }
    XCTAssertEqual(try apply("[git]\n'includeIf.\"gitdir:../../victim\".user.name' = 'a'").errors, "")
    XCTAssertEqual(run(["find", ".", "-name", "victim*"]).output, "./.config/git/victim.inc\n")
  }

  func testAValueStaysOneValue() throws {
    let name = "a\n[core]\n\tpager = b"
    XCTAssertEqual(try apply("[git]\n'user.name' = \"a\\n[core]\\n\\tpager = b\"").errors, "")
    XCTAssertEqual(git("config", "--global", "--list", "-z"), "user.name\n\(name)\0")
    XCTAssert(try apply("[bash]\nA = '$(touch ran)'").errors.contains("literal"))
  }

  func testANewBindingTakesThePlaceOfTheOneWithItsKeys() throws {
    try write("map kitty_mod+t new_tab\nmap f1 no_op\n", to: ".config/kitty/kitty.conf")
    XCTAssertEqual(try apply("[kitty]\nmap = ['shift+ctrl+t new_window', 'f2 no_op']").errors, "")
    XCTAssertEqual(read(".config/kitty/kitty.conf"), "map shift+ctrl+t new_window\nmap f1 no_op\nmap f2 no_op\n")
  }

  func testTooManyKeysAreRefused() throws {
    let result = try apply("[git]\n" + (0...10_000).map { "'a.k\($0)' = 1\n" }.joined())
    XCTAssert(result.errors.contains("more than 10000 keys"), result.errors)
  }
}
