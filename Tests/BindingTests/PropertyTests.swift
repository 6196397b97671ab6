import TestSupport

/// Random writes, edits, links, cancels and destroys on real entries, against a reference that has only plain arrays.
final class PropertyTests: DisplayCase {
  @MainActor
  private final class World {
    struct Field {
      let entry: BoundEntry
      let changes: SignalCount
      var model: Int?
      var binding: Subscription?
      var text = ""
      /// The value from before the edit in progress.
      var baseline: Int?
    }

    let models = (0..<5).map { _ in Observable(0) }
    lazy var logs = models.map { record($0) }
    var values = [Int](repeating: 0, count: 5)
    var expectedLogs = [[Int]](repeating: [], count: 5)
    var links: [(ends: [Int], subscription: Subscription)] = []
    var fields = (0..<4).map { _ in World.makeField() }

    static func makeField() -> Field {
      let entry = BoundEntry()
      return Field(entry: entry, changes: SignalCount("changed", of: entry.pointer))
    }

    func component(of model: Int) -> Set<Int> {
      var reached: Set = [model]
      for _ in models { reached.formUnion(links.filter { $0.ends.contains(where: reached.contains) }.flatMap(\.ends)) }
      return reached
    }

    /// What a write should do: reach all that is linked, and every field but the one that it came from.
    func expectWrite(_ value: Int, to model: Int, from source: Int? = nil) {
      for index in component(of: model) where values[index] != value {
        values[index] = value
        expectedLogs[index].append(value)
        for field in fields.indices where fields[field].model == index && field != source {
          (fields[field].text, fields[field].baseline) = ("\(value)", nil)
        }
      }
    }

    func commit(_ field: Int) {
      gtk_widget_activate(fields[field].entry.pointer)
      fields[field].baseline = nil
      if let model = fields[field].model, Int(fields[field].text) != nil { fields[field].text = "\(values[model])" }
    }

    func rollBack(_ field: Int) {
      if let model = fields[field].model, let baseline = fields[field].baseline {
        expectWrite(baseline, to: model, from: field)
      }
      fields[field].baseline = nil
    }

    func step(_ random: inout SeededGenerator) {
      let (model, other, field, value) = (random.below(5), random.below(5), random.below(4), random.below(6))
      switch random.below(12) {
      case 0, 1:
        models[model] <~ value
        expectWrite(value, to: model)
      case 2...5:
        // A leading zero would be lost if the edit were echoed.
        let text = random.pick(["\(value)", "0\(value)", "x"])
        guard text != fields[field].text else { return }
        gtk_entry_set_text(fields[field].entry.cast(), text)
        fields[field].text = text
        guard let model = fields[field].model else { return }
        guard text != "x" else { return rollBack(field) }
        fields[field].baseline = fields[field].baseline ?? values[model]
        expectWrite(value, to: model, from: field)
      case 6:
        commit(field)
      case 7:
        fields[field].entry.binder.cancelled()
        rollBack(field)
        if let model = fields[field].model { fields[field].text = "\(values[model])" }
      case 8:
        fields.indices.forEach(commit)
        if links.count > random.below(6) { return links.remove(at: random.below(links.count)).subscription.cancel() }
        let winner = values[other]
        links.append(([model, other], models[model] <-> models[other]))
        expectWrite(winner, to: model)
      case 9, 10:
        fields[field].binding = fields[field].entry.bind(to: models[model], through: .integer())
        (fields[field].model, fields[field].text, fields[field].baseline) = (model, "\(values[model])", nil)
      default:
        fields[field].model = nil
        guard value < 3 else { return fields[field].binding?.cancel() ?? () }
        fields[field].entry.destroy()
        fields[field] = Self.makeField()
      }
    }
  }

  func testAllEndsAgreeWithNoEchoAndNoLostUpdate() {
    for seed in 0..<150 {
      var random = SeededGenerator(seed: seed)
      let world = World()
      _ = world.logs
      for step in 0..<200 {
        for field in world.fields { field.changes.count = 0 }
        world.step(&random)
        guard world.models.map(\.value) == world.values, world.logs.map(\.values) == world.expectedLogs,
          world.fields.allSatisfy({ $0.entry.boundValue == $0.text && $0.changes.count <= 2 })
        else {
          let texts = world.fields.map { [$0.entry.boundValue, $0.text] }
          return XCTFail("Seed \(seed), step \(step): \(world.models.map(\.value)) for \(world.values), \(texts)")
        }
      }
    }
  }
}
