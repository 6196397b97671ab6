extension MainLoopCase {
  package func path(_ name: String) -> String { folder + "/" + name }

  package func projectPath(_ name: String) -> String { "\(#filePath)".folder.folder.folder + "/" + name }

  package func projectText(_ name: String) throws -> String {
    try String(contentsOfFile: projectPath(name), encoding: .utf8)
  }

  /// Writes a file in the scratch folder, in place, and returns its path.
  @discardableResult
  package func write(_ text: String, to name: String = "config.toml") throws -> String {
    let url = URL(fileURLWithPath: path(name))
    try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: url)
    return url.path
  }

  package func read(_ name: String = "config.toml") -> String? {
    FileManager.default.contents(atPath: path(name)).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Copies a file or a folder of the corpus into the scratch folder.
  package func copy(_ name: String, to destination: String) throws {
    let source = try Corpus.folder(name)
    XCTAssertEqual(run(["cp", "-r", "--no-preserve=mode", source, destination]).status, 0)
  }
}

/// Other people's test suites and config files, which are not part of the project.
///
/// Without them a test is skipped. Ask for them outside an assertion, which would take the skip for a failure.
package enum Corpus {
  package static func folder(_ name: String) throws -> String {
    guard let root = ProcessInfo.processInfo.environment["KNOBS_CORPUS"] else {
      throw XCTSkip("KNOBS_CORPUS is not set")
    }
    return root + "/" + name
  }

  package static func files(in name: String) throws -> [String] {
    let root = try folder(name)
    return try FileManager.default.subpathsOfDirectory(atPath: root).sorted().map { root + "/" + $0 }
  }

  package static func bytes(_ path: String) throws -> [UInt8] {
    Array(try Data(contentsOf: URL(fileURLWithPath: path)))
  }
}

/// Random numbers that are the same on each run.
package struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: Int) {
    state = UInt64(seed)
  }

  package mutating func next() -> UInt64 {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    let mixed = (state ^ state >> 32) &* 0xD6E8_FEB8_6659_FD93
    return mixed ^ mixed >> 32
  }

  package mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &self) }
  package mutating func pick<Element>(_ elements: [Element]) -> Element { elements[below(elements.count)] }
}
