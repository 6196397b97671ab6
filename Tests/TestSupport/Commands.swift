extension MainLoopCase {
  /// Runs a command of Knobs.
  @discardableResult
  package func knobs(_ arguments: String...) -> Child { run([product("knobs-cli")] + arguments) }

  /// Each version of a file as its number, its author and its keys, the oldest first.
  package func log(_ file: String = "a.toml") throws -> [String] {
    let versions =
      try JSONSerialization.jsonObject(with: Data(knobs("log", "--json", "-f", file).output.utf8)) as? [[String: Any]]
    return try XCTUnwrap(versions).reversed().map {
      "\($0["version"] ?? "") \($0["author"] ?? "") \($0["keys"] as? [String] ?? [])"
    }
  }
}
