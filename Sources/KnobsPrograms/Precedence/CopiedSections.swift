/// Follows a line that copies an earlier section, as samba's `copy` does, with those of its lines that are still missing.
struct CopiedSections {
  private let rules: PrecedenceRules
  private let key: PrecedenceRules.Name?
  /// The last line of each setting so far, by the names of its section.
  private var sections: [[String]?: [String: Assignment]] = [:]

  init(rules: PrecedenceRules) {
    self.rules = rules
    key = rules.includes.copying.map(rules.name)
  }

  mutating func expanding(_ lines: [Assignment]) -> [Assignment] {
    guard let key else { return lines }
    let all = lines.flatMap { [$0] + ($0.name == key ? copies(by: $0) : []) }
    for line in all where line.name != key {
      sections[rules.names(of: line.tables), default: [:]][line.name.folded] = line
    }
    return all
  }

  private func copies(by line: Assignment) -> [Assignment] {
    let own = sections[rules.names(of: line.tables)] ?? [:]
    let copied = line.source.effect.value.flatMap { sections[rules.names(of: [[$0.plainText]])] } ?? [:]
    return copied.filter { own[$0.key] == nil }.sorted { $0.key < $1.key }.map { $0.value.applied(by: line) }
  }
}
