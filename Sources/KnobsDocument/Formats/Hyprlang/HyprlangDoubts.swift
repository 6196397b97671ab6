/// Why a program might not take a change to its hyprlang as it is meant.
struct HyprlangDoubts {
  let dialect: HyprlangDialect
  let change: ProposedChange

  var first: Doubt? { missingFirstKey ?? laterVariable }

  /// Some blocks are told apart by their first key.
  private var missingFirstKey: Doubt? {
    let path = change.edit.path
    guard let name = path.steps.first?.key, let key = dialect.firstKeys[name] else { return nil }
    let old = change.site.root.value
    guard let new = try? old.applying([change.edit]) else { return nil }
    func lacking(in values: ConfigValue) -> Int {
      let blocks = values[.key(name)].map { $0.list ?? [$0] } ?? []
      return blocks.count { $0.table.map { !$0.isEmpty && $0[key] == nil } == true }
    }
    return lacking(in: new) > lacking(in: old) ? .lacksFirstKey(key, block: name) : nil
  }

  /// A variable is text above its line. One that has it in its own value is worked out only where it is used.
  private var laterVariable: Doubt? {
    let (root, node) = (change.site.root, change.site.node)
    guard !change.site.path.isRoot, change.edit.path.keys.first?.hasPrefix("$") == false else { return nil }
    let place = node.lastStatement?.upperBound ?? 0
    let variables = root.keys.filter { $0.hasPrefix("$") }
    let later = variables.filter { root[$0]?.withOverridden.allSatisfy { $0.span.lowerBound > place } == true }
    guard !later.isEmpty else { return nil }
    let used = change.newTexts.flatMap { $0.split { !$0.isLetter && !$0.isNumber && $0 != "_" && $0 != "$" } }
    return later.first { used.contains($0[...]) }.map(Doubt.definedBelow)
  }
}
