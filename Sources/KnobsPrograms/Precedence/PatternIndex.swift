/// Numbers that are filed under patterns, and found by a name without trying each pattern.
///
/// It goes by the plain start or end of a pattern and ignores case, so it may find too many, but never too few.
struct PatternIndex {
  private(set) var all: [Int] = []
  private var byName: [String: [Int]] = [:]
  /// By the length of the text, and then by that.
  private var byStart: [Int: [Substring: [Int]]] = [:]
  private var byEnd: [Int: [Substring: [Int]]] = [:]

  /// Numbers must come in ascending order.
  mutating func file(_ number: Int, under patterns: [String]) {
    all.append(number)
    for pattern in patterns.map({ $0.lowercased() }).uniqued() {
      guard let first = pattern.firstIndex(where: Self.isWildcard), let last = pattern.lastIndex(where: Self.isWildcard)
      else {
        byName[pattern, default: []].append(number)
        continue
      }
      let (start, end) = (pattern[..<first], pattern[last...].dropFirst())
      if start.count >= end.count {
        byStart[start.count, default: [:]][start, default: []].append(number)
      } else {
        byEnd[end.count, default: [:]][end, default: []].append(number)
      }
    }
  }

  /// In ascending order, with those that are filed under `*`.
  func numbers(for names: [String]) -> [Int] {
    var found = Set(byStart[0]?[""] ?? [])
    for name in names.map({ $0.lowercased() }) {
      found.formUnion(byName[name] ?? [])
      for (length, numbers) in byStart where length > 0 { found.formUnion(numbers[name.prefix(length)] ?? []) }
      for (length, numbers) in byEnd { found.formUnion(numbers[name.suffix(length)] ?? []) }
    }
    return found.sorted()
  }

  private static func isWildcard(_ sign: Character) -> Bool { sign == "*" || sign == "?" }
}
