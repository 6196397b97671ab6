extension MainLoopCase {
  /// Runs a command of Knobs.
  @discardableResult
  package func knobs(_ arguments: String...) -> Child { run([product("knobs-cli")] + arguments) }

  /// The list that a command has printed with `--json`.
  package func objects(_ child: Child) throws -> [[String: Any]] {
    try XCTUnwrap(JSONSerialization.jsonObject(with: Data(child.output.utf8)) as? [[String: Any]], child.errors)
  }

  /// Runs a script in bash, for which `$0` is the command of Knobs.
  @discardableResult
  package func shell(_ script: String, _ arguments: String...) -> Child {
    run(["bash", "-c", script, product("knobs-cli")] + arguments)
  }

  /// The name of the folders that have the history and the drafts of a file.
  package func storedName(of file: String) -> Substring {
    run(["sh", "-c", #"printf %s "$(realpath "$0")" | sha256sum"#, file]).output.prefix(32)
  }

  /// The permission bits of a file, in octal.
  package func mode(of name: String) -> String {
    var status = stat()
    return stat(path(name), &status) == 0 ? String(status.st_mode & 0o777, radix: 8) : "missing"
  }

  /// Each version of a file as its number, its author and its keys, the oldest first.
  package func log(_ file: String = "a.toml") throws -> [String] {
    try objects(knobs("log", "--json", "-f", file)).reversed().map {
      "\($0["version"] ?? "") \($0["author"] ?? "") \($0["keys"] as? [String] ?? [])"
    }
  }
}
