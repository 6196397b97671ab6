import KnobsStore
import TestSupport

/// Random edits of a nested struct, over files that also hold what the struct cannot read.
final class RandomStructTests: MainLoopCase {
  private enum Verb: String, Codable, CaseIterable { case copy, paste, undo, redo }

  private enum Proxy: Codable, Equatable {
    case none
    case manual(host: String, port: Int)
  }

  private struct Tab: Codable, Equatable, HasDefaults {
    var title = ""
    var width: Int?
  }

  private struct Profile: Codable, Equatable, HasDefaults {
    var name = ""
    var size = 0
    var tabs: [Tab] = []
    var environment: [String: String] = [:]
    var verbs: Set<Verb> = []
  }

  private struct Config: Codable, Equatable {
    var profiles: [Profile] = []
    var order: [Verb] = []
    var counts: [Verb: Int] = [:]
    var grid: [[Int]] = []
    var proxy = Proxy.none
    var note: String?
    var idle = Duration.zero
  }

  /// Each `KEEP` is something that the struct does not have or cannot read. One with a digit lies in that profile.
  private static let files = [
    "c.toml": """
    later = "KEEP-a" # REMARK
    order = ["copy", "KEEP-b", "undo"]
    grid = [[1, "KEEP-c"], "KEEP-d", [2]]
    counts = { copy = 1, KEEP-e = 2 }

    [[profiles]]
    name = "p1"
    weight = "KEEP1-weight"
    verbs = ["undo", "KEEP1-verb", "copy"]
    tabs = [{ title = "t" }, "KEEP1-tab"]

    [[profiles]]
    name = "p2"
    later = "KEEP2-later"
    [profiles.environment]
    A = "a"
    B = ["KEEP2-entry"]

    """,
    "c.json": """
    {
      "later": "KEEP-a",
      "order": ["copy", "KEEP-b", "undo"],
      "grid": [[1, "KEEP-c"], "KEEP-d", [2]],
      "counts": {"copy": 1, "KEEP-e": 2},
      "profiles": [
        {"name": "p1", "weight": "KEEP1-weight", "verbs": ["undo", "KEEP1-verb", "copy"],
         "tabs": [{"title": "t"}, "KEEP1-tab"]},
        "KEEP-f",
        {"name": "p2", "later": "KEEP2-later", "environment": {"A": "a", "B": ["KEEP2-entry"]}}
      ]
    }

    """,
    "c.yaml": """
    later: KEEP-a # REMARK
    order: [copy, KEEP-b, undo]
    grid:
      - [1, KEEP-c]
      - KEEP-d
      - - 2
    counts:
      copy: 1
      KEEP-e: 2
    profiles:
      - name: p1
        weight: KEEP1-weight
        verbs: [undo, KEEP1-verb, copy]
        tabs:
          - title: t
          - KEEP1-tab
      - KEEP-f
      - name: p2
        later: KEEP2-later
        environment:
          A: a
          B: [KEEP2-entry]

    """,
  ]

  private static let texts = ["", "a b", "yes", "1", "é\"\\#", "null", "x: y", "two\nlines"]

  func testTheValueSurvivesARestartAndNothingUneditedGoes() throws {
    let seeds = ProcessInfo.processInfo.environment["KNOBS_SEEDS"].flatMap { Int($0) } ?? 12
    for (kind, text) in Self.files {
      for seed in 1...seeds { try walk(over: text, named: "\(seed)\(kind)", seed: seed) }
    }
  }

  private func walk(over text: String, named name: String, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    var store = ConfigStore(defaults: Config(), file: try write(text, to: name))
    var kept = Set(text.matches(of: /KEEP[\w-]+/).map { String($0.output) })
    // Profiles are told apart by their places, since their names are edited too.
    var owners = ["1", "2"]
    XCTAssertEqual(store.config.value.profiles.map(\.name), ["p1", "p2"])
    for step in 1...30 {
      var expected = store.config.value
      let before = read(name) ?? ""
      edit(&expected, owners: &owners, kept: &kept, &random)
      store.config <~ expected
      try store.flush()
      let (after, restarted) = (read(name) ?? "", ConfigStore(defaults: Config(), file: path(name)))
      let lost = kept.filter { !after.contains($0) }
      guard restarted.config.value == expected, store.config.value == expected, lost.isEmpty else {
        return XCTFail("\(name), step \(step), lost \(lost), wanted \(expected)\n\(before)\nbecame\n\(after)")
      }
      if random.below(3) == 0 { store = restarted }
    }
    XCTAssertEqual(read(name)?.contains("REMARK"), text.contains("REMARK"))
    try expectPythonToFind(kept, owners: owners, of: store.config.value, in: name)
  }

  private func expectPythonToFind(_ kept: Set<String>, owners: [String], of config: Config, in name: String) throws {
    let json = try independentValue(of: name)
    XCTAssertEqual(kept.filter { !json.contains($0) }, [], name)
    let root = try JSONSerialization.jsonObject(with: Data(json.utf8)) as? [String: Any]
    let profiles = (root?["profiles"] as? [Any] ?? []).compactMap { $0 as? [String: Any] }
    XCTAssertEqual(profiles.map { $0["name"] as? String }, config.profiles.map(\.name), name)
    XCTAssertEqual(root?["note"] as? String, config.note, name)
    for (owner, profile) in zip(owners, profiles) {
      let own = kept.filter { $0.hasPrefix("KEEP" + owner) }
      XCTAssertEqual(own.filter { !"\(profile)".contains($0) }, [], "\(name): moved to another profile")
    }
  }

  private func edit(
    _ config: inout Config, owners: inout [String], kept: inout Set<String>, _ random: inout SeededGenerator
  ) {
    let count = config.profiles.count
    let index = count > 0 ? random.below(count) : 0
    switch random.below(14) {
    case 0: edit(&config.order, adding: random.pick(Verb.allCases), &random)
    case 1: config.counts[random.pick(Verb.allCases)] = random.pick([nil, 0, 5])
    case 2: edit(&config.grid[random.below(config.grid.count)], adding: random.below(9), &random)
    case 3: config.proxy = random.pick([.none, .manual(host: random.pick(Self.texts), port: random.below(9))])
    case 4: config.note = random.pick([nil, random.pick(Self.texts)])
    case 5: config.idle = .milliseconds(random.below(10_000_000))
    case 6:
      config.profiles.insert(Profile(name: "n\(random.next())", tabs: [Tab(title: "new")]), at: index)
      owners.insert("new", at: index)
    case 7 where count > 1:
      let other = random.below(count)
      config.profiles.swapAt(index, other)
      owners.swapAt(index, other)
    case 8 where count > 1:
      config.profiles.remove(at: index)
      let owner = owners.remove(at: index)
      kept = kept.filter { !$0.hasPrefix("KEEP" + owner) }
    case 9:
      config.profiles[index].size += 1
    default: edit(&config.profiles[index], &random)
    }
  }

  private func edit(_ profile: inout Profile, _ random: inout SeededGenerator) {
    switch random.below(5) {
    case 0: profile.name += random.pick(Self.texts)
    case 1: edit(&profile.tabs, adding: Tab(title: random.pick(Self.texts), width: random.pick([nil, 3])), &random)
    case 2: profile.environment[random.pick(["A", "C", "a.b", "x y"])] = random.pick([nil, random.pick(Self.texts)])
    case 3 where !profile.tabs.isEmpty: profile.tabs[random.below(profile.tabs.count)].width = random.pick([nil, 1, 2])
    default: profile.verbs.formSymmetricDifference([random.pick(Verb.allCases)])
    }
  }

  private func edit<Item>(_ list: inout [Item], adding item: Item, _ random: inout SeededGenerator) {
    switch random.below(5) {
    case 0 where !list.isEmpty: list.remove(at: random.below(list.count))
    case 1: list.shuffle(using: &random)
    case 2: list = []
    default: list.insert(item, at: random.below(list.count + 1))
    }
  }
}
