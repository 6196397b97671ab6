import TestSupport

/// What a search covers, how it ranks, and that its cache never hides a change.
final class SearchTests: MainLoopCase {
  private func hits(_ words: String) throws -> [String] {
    let found = knobs("search", "--json", words)
    return try found.output.isEmpty ? [] : objects(found).map { "\($0["key"] ?? "")" }
  }

  func testAFileWithoutAnEntryIsSearched() throws {
    try write("[bread]\nbrowning_level = 3\n", to: ".config/toaster/settings.toml")
    XCTAssertEqual(try hits("browning").first, "bread.browning_level")
    XCTAssertEqual(try hits("toaster level").first, "bread.browning_level")
  }

  func testKeywordsAndTitlesComeBeforeHelp() throws {
    let profile = """
      files = ["~/pot.ini"]
      keywords = { fire = ["hotter"] }
      [[settings]]
      [settings.keys]
      age = "Has the leaves steep, steep and steep."
      steep = "For how long."
      fire = "The flame."
      """
    try write(profile, to: ".config/knobs/programs/pot.toml")
    XCTAssertEqual(try hits("pot steep"), ["steep", "age"])
    XCTAssertEqual(try hits("hotter").first, "fire")
  }

  func testASettingIsOneHitHoweverManyHostsHaveIt() throws {
    try write((1...5).map { "Host h\($0)\n  ProxyJump j\n" }.joined(), to: ".ssh/config")
    XCTAssertEqual(try hits("proxy jump").count { $0.hasSuffix("ProxyJump") }, 1)
  }

  func testEachChangeShowsAtOnce() throws {
    XCTAssertEqual(try hits("crumbs"), [])
    try write("crumbs = 1\n", to: ".config/toaster/a.toml")
    XCTAssertEqual(try hits("crumbs"), ["crumbs"])
    try write("crusts = 1\n", to: ".config/toaster/a.toml")
    XCTAssertEqual(try hits("crumbs") + hits("crusts"), ["crusts"])
    try FileManager.default.removeItem(atPath: path(".config/toaster/a.toml"))
    XCTAssertEqual(try hits("crusts"), [])
    try installKettle()
    XCTAssertEqual(try hits("kettle spout").first, "spout")
    let page = try XCTUnwrap(read(".local/share/man/man5/kettle.conf.5"))
    try write(page.replacing("spout", with: "nozzle"), to: ".local/share/man/man5/kettle.conf.5")
    XCTAssertEqual(try hits("kettle nozzle").first, "nozzle")
  }

  func testADamagedCacheCostsOnlyTime() throws {
    try write("crumbs = 1\n", to: ".config/toaster/a.toml")
    XCTAssertEqual(try hits("crumbs"), ["crumbs"])
    for damage in [": >", "echo 9999999999 >", "truncate -s 90", "truncate -s -3"] {
      run(
        ["bash", "-c", "for f in .cache/knobs/search/*/*; do \(damage) $f; done"],
        environment: ["PATH": "/usr/bin:/bin"])
      XCTAssertEqual(try hits("crumbs"), ["crumbs"], damage)
    }
  }

  func testNoSecretIsFoundOrCached() throws {
    for (index, planting) in Planting.all(seed: 1).filter({ [.toml, .json, .yaml].contains($0.format) }).enumerated() {
      try write(planting.text, to: ".config/app\(index)/config.\(planting.format.name)")
    }
    XCTAssertGreaterThan(try hits("port").count, 20)
    XCTAssertEqual(run(["grep", "-rlE", #"[Zz]q[akxrR72]{10}"#, ".cache"]).output, "")
    XCTAssertEqual(mode(of: ".cache/knobs/search"), "700")
  }
}
