import KnobsStore
import TestSupport

/// Two versions of an app take turns on one file, under a system file, beside an editor and with undo.
///
/// A reference of plain values says what each must have. So a write reads back, and nothing else ever shows.
final class RandomUpgradeTests: MainLoopCase {
  private enum OldAction: String, Codable, CaseIterable { case delete, move }
  private enum NewAction: String, Codable, CaseIterable { case delete, move, star }

  private struct Proxy: Codable, Equatable, HasDefaults {
    var host = "proxy"
    var user: String?
  }

  private struct OldRule: Codable, Equatable, Identifiable, HasDefaults {
    var id = UUID()
    var name = ""
    var action = OldAction.delete
    var days: Int? = 30
    var runs = 0
  }

  private struct NewRule: Codable, Equatable, Identifiable, HasDefaults {
    var id = UUID()
    var name = ""
    var action = NewAction.delete
    var days: Int? = 30
    var runs = 0
    var verify = true
  }

  private struct Old: Codable, Equatable {
    var days: Int? = 30
    var port = 1
    var proxy: Proxy?
    var rules: [OldRule] = []
  }

  private struct New: Codable, Equatable {
    var days: Int? = 30
    var port = 1
    var proxy: Proxy?
    var rules: [NewRule] = []
    var note: String? = "n"
  }

  /// One running app. It takes and gives the later version's struct.
  private struct App {
    let isOld: Bool
    let core: Store
    let read: () -> New
    let write: (New) -> Void
    let withoutUndo: (() -> Void) -> Void
    let flush: () throws -> Void
  }

  /// What a version sees of the reference.
  private static func view(of all: New, isOld: Bool) -> New {
    guard isOld else { return all }
    var seen = all
    seen.note = "n"
    seen.rules = all.rules.filter { $0.action != .star }.map {
      NewRule(id: $0.id, name: $0.name, action: $0.action, days: $0.days, runs: $0.runs)
    }
    return seen
  }

  private func launch(_ name: String, isOld: Bool) -> App {
    func app<Config: Codable & Equatable>(
      _ defaults: Config, port: WritableKeyPath<Config, Int>, up: @escaping (Config) -> New,
      down: @escaping (New) -> Config
    ) -> App {
      let store = ConfigStore(defaults: defaults, file: path(name), systemFiles: [path("system.toml")]) {
        Page("") { Group { NumberRow("", port, in: 1...9) } }
      }
      return App(
        isOld: isOld, core: store.core, read: { up(store.config.value) },
        write: { store.config <~ down($0) },
        withoutUndo: { store.withoutUndo($0) }, flush: { try store.flush() })
    }
    guard isOld else { return app(New(), port: \.port, up: { $0 }, down: { $0 }) }
    return app(Old(), port: \.port) { old in
      let rules = old.rules.map {
        NewRule(id: $0.id, name: $0.name, action: $0.action == .move ? .move : .delete, days: $0.days, runs: $0.runs)
      }
      return New(days: old.days, port: old.port, proxy: old.proxy, rules: rules)
    } down: { new in
      let rules = new.rules.map {
        OldRule(id: $0.id, name: $0.name, action: $0.action == .move ? .move : .delete, days: $0.days, runs: $0.runs)
      }
      return Old(days: new.days, port: new.port, proxy: new.proxy, rules: rules)
    }
  }

  func testEachVersionHasJustWhatWasWritten() throws {
    try write("days = 60\n[proxy]\nhost = \"corp\"\nuser = \"corp\"\n", to: "system.toml")
    let seeds = ProcessInfo.processInfo.environment["KNOBS_SEEDS"].flatMap { Int($0) } ?? 12
    for seed in 1...seeds {
      for ending in ["toml", "json", "yaml"] { try walk(seed: seed, in: "\(seed).\(ending)") }
    }
  }

  private func walk(seed: Int, in name: String) throws {
    var random = SeededGenerator(seed: seed)
    var all = New(days: 60, proxy: Proxy(host: "corp", user: "corp"))
    var app = launch(name, isOld: true)
    var undos: [(inout New) -> Void] = []
    var log: [String] = []
    for step in 1...40 {
      let before = read(name) ?? ""
      switch random.below(10) {
      case 0:
        (app, undos) = (launch(name, isOld: random.pick([true, false])), [])
        log.append("launch, old: \(app.isOld)")
      case 1 where !undos.isEmpty, 2 where !undos.isEmpty:
        app.core.undo()
        undos.removeLast()(&all)
        log.append("undo")
      case 3:
        for index in all.rules.indices where !app.isOld || all.rules[index].action != .star {
          all.rules[index].runs += 1
        }
        app.withoutUndo { app.write(Self.view(of: all, isOld: app.isOld)) }
        log.append("count runs")
      case 4 where before.contains("rules"):
        try addRuleByHand("hand\(step)", to: name)
        wait { app.read().rules.first?.name == "hand\(step)" }
        all.rules.insert(NewRule(id: app.read().rules[0].id, name: "hand\(step)"), at: 0)
        log.append("add by hand")
      case 5:
        var refused = app.read()
        (refused.port, refused.days) = (10, 1)
        app.write(refused)
        XCTAssertThrowsError(try app.flush())
      default:
        let old = all
        let (text, undo) = change(&all, isOld: app.isOld, &random)
        app.write(Self.view(of: all, isOld: app.isOld))
        if Self.view(of: all, isOld: app.isOld) != Self.view(of: old, isOld: app.isOld) { undos.append(undo) }
        log.append(text)
      }
      try app.flush()
      let seen = [app, launch(name, isOld: true), launch(name, isOld: false)].map {
        (has: $0.read(), wanted: Self.view(of: all, isOld: $0.isOld))
      }
      guard
        let wrong = seen.first(where: { Self.sorted($0.has) != Self.sorted($0.wanted) })
          ?? (seen[0].has == seen[0].wanted ? nil : seen[0])
      else {
        // Where an item that one version does not see stands among those that it adds is left open.
        all.rules = seen[2].has.rules
        continue
      }
      return XCTFail(
        "\(name) after \(log):\n\(wrong.has)\nand not\n\(wrong.wanted)\n\(before)\nbecame\n\(read(name) ?? "")")
    }
    if read(name) != nil { XCTAssertNoThrow(try independentValue(of: name)) }
  }

  private static func sorted(_ config: New) -> New {
    var sorted = config
    sorted.rules.sort { $0.id.uuidString < $1.id.uuidString }
    return sorted
  }

  /// Makes a user's change, and returns what takes just that back.
  private func change(_ all: inout New, isOld: Bool, _ random: inout SeededGenerator) -> (String, (inout New) -> Void) {
    func set<Value>(_ keyPath: WritableKeyPath<New, Value>, _ values: [Value]) -> (String, (inout New) -> Void) {
      let old = all[keyPath: keyPath]
      all[keyPath: keyPath] = random.pick(values)
      return ("\(keyPath) = \(all[keyPath: keyPath])", { $0[keyPath: keyPath] = old })
    }
    let visible = all.rules.indices.filter { !isOld || all.rules[$0].action != .star }
    let choice = random.below(visible.isEmpty ? 5 : 9)
    switch choice {
    case 0: return set(\.days, [nil, 30, 60, 7])
    case 1:
      return set(\.proxy, [nil, Proxy(), Proxy(host: "corp"), Proxy(host: "corp", user: "corp"), Proxy(user: "me")])
    case 2 where !isOld: return set(\.note, [nil, "", "null"])
    case 2, 3, 4:
      let rule = NewRule(name: random.pick(["a", "b"]), days: random.pick([nil, 30]))
      all.rules.append(rule)
      return ("add \(rule.name)", { $0.rules.removeAll { $0.id == rule.id } })
    case 5:
      let index = random.pick(visible)
      let earlier = Set(all.rules[..<index].filter { !isOld || $0.action != .star }.map(\.id))
      let rule = all.rules.remove(at: index)
      return (
        "remove \(index)", { $0.rules.insert(rule, at: ($0.rules.lastIndex { earlier.contains($0.id) } ?? -1) + 1) }
      )
    default:
      let index = random.pick(visible)
      let old = all.rules[index]
      all.rules[index].name = random.pick(["a", "b", "c"])
      all.rules[index].days = random.pick([nil, 30, 1])
      all.rules[index].action = random.pick(isOld ? [.delete, .move] : NewAction.allCases)
      if !isOld { all.rules[index].verify = random.pick([true, false]) }
      return (
        "edit \(index)",
        { all in
          guard let index = all.rules.firstIndex(where: { $0.id == old.id }) else { return }
          let runs = all.rules[index].runs
          all.rules[index] = old
          all.rules[index].runs = runs
        }
      )
    }
  }

  /// Puts a rule without an id first, from another process.
  private func addRuleByHand(_ rule: String, to name: String) throws {
    let added = run([product("knobs-cli"), "get", "-f", name, "rules", "--json"]).output
    let rules = "[{\"name\": \"\(rule)\"}" + (added.contains("{") ? "," : "") + added.dropFirst()
    let set = run([product("knobs-cli"), "set", "-f", name, "rules", "--json", rules])
    XCTAssertEqual(set.status, 0, set.errors)
  }
}
