/// A program that only the tests have: a script that reads `kettle.conf`, with a manual and a profile.
extension MainLoopCase {
  package static let kettlePage = """
    .SH HEATING
    .TP
    .B heat
    How hot the water gets. The default is 95.
    .TP
    .B whistle
    Makes a noise when the water boils. Takes a boolean.
    .SH POURING
    .TP
    .B spout
    The shape of the stream of water. One of "wide" or "thin".
    .TP
    .B include
    Reads another file.

    """

  package var kettleFile: String { ".config/kettle/kettle.conf" }

  /// Runs a command of Knobs on its file.
  @discardableResult
  package func kettle(_ arguments: String...) -> Child { run([product("knobs-cli")] + arguments + ["-p", "kettle"]) }

  /// It refuses each line with "lava", hangs on "stall", and notes each of its runs in the file `runs`.
  package func installKettle(adding keys: String = "") throws {
    let script = """
      #!/bin/sh
      echo "$1" >>\(path("runs"))
      grep -q stall "$1" && exec sleep 60
      ! grep -Hn lava "$1"
      """
    try FileManager.default.setAttributes([.posixPermissions: 0o755], ofItemAtPath: write(script, to: "bin/kettle"))
    try write(Self.kettlePage, to: ".local/share/man/man5/kettle.conf.5")
    let profile = """
      name = "Kettle"
      command = "\(path("bin/kettle"))"
      files = ["$XDG_CONFIG_HOME/kettle/kettle.conf"]
      format = "ini"
      manual = ["kettle.conf(5)"]
      check = ["\(path("bin/kettle"))", "{file}"]
      includes = { keys = ["include"], drop_ins = ["{name}.d/*.conf"] }

      """
    try write(profile + keys, to: ".config/knobs/programs/kettle.toml")
  }
}
