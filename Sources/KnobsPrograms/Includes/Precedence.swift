import KnobsDocument
import KnobsGLib
import KnobsStore

/// One line that gives a key a value.
package struct Assignment: Equatable, Sendable {
  package let file: String
  package let line: Int
  /// The key in its own file, and in the block that includes that file.
  let key: ConfigPath
  let placed: ConfigPath
  package let value: ConfigValue
  /// Whether it is in the file that is being edited.
  package let isOwn: Bool
}

/// Which line a program obeys for each key, among a file and all that is read with it.
package struct Precedence: Sendable {
  /// Why there may be lines that are not known.
  package let gaps: [IncludeGap]
  private let rules: Profile.Includes
  private let format: ConfigFormat
  /// The section that is the same as the top of the file.
  private let top: ConfigPath?
  private let index: AssignmentIndex

  /// The `document` stands in for what the file has on the disk. With a `key`, only that can be asked about.
  package init(of file: ConfigFile, document: ConfigDocument, profile: Profile?, about key: ConfigPath? = nil) {
    let format = document.format
    let rules = profile?.includes ?? Profile.Includes()
    let own = (realPath: file.realPath, document: document)
    func walk(from main: String) -> IncludeWalk {
      IncludeWalk(from: main, rules: rules, own: own, about: key)
    }
    let walks = Self.possibleMains(of: file, in: profile).lazy.map(walk)
    let found = walks.first(where: \.hasMetOwnFile) ?? walk(from: file.path)
    self.rules = rules
    self.format = format
    top = profile?.habits.top.map { ConfigPath([.key($0)]) }
    gaps = found.gaps
    index = AssignmentIndex(found.assignments, format: format, top: top)
  }

  /// Each line that holds for a key, in the order that they are read.
  package func lines(for key: ConfigPath) -> [Assignment] {
    let placed = index.placeOfOwn(key) ?? key
    let table = placed.parent
    return index.candidates(for: placed).filter { line in
      let other = line.placed.parent
      return isSame(other, table) || format.table(other.keys, covers: table.keys)
    }
  }

  /// Those of the lines that count: one, or all since the last empty one where they add up.
  package func winners(for key: ConfigPath) -> [Assignment] {
    let lines = lines(for: key)
    if rules.firstWins { return collects(key) ? lines : Array(lines.prefix(1)) }
    guard collects(key) else { return lines.suffix(1) }
    let reset = lines.lastIndex { $0.value == .string("") }
    return Array(lines[(reset ?? 0)...])
  }

  package func value(of key: ConfigPath) -> ConfigValue? {
    let values = winners(for: key).map(\.value)
    let counting = values.count > 1 ? values.filter { $0 != .string("") } : values
    return counting.count > 1 ? .list(counting) : counting.first
  }

  /// The line of another file that counts, where none of this file's does.
  package func rival(of key: ConfigPath) -> Rival? {
    guard key.lastIndex == nil else { return nil }
    let winners = winners(for: key)
    guard let winner = winners.first else { return nil }
    guard !winners.contains(where: \.isOwn) else { return nil }
    let isSet = lines(for: key).contains { $0.isOwn && $0.key == key }
    return Rival(file: winner.file, line: winner.line, key: winner.key, overrides: isSet)
  }

  private func collects(_ key: ConfigPath) -> Bool {
    if format.collects(key.keys.last ?? "") { return true }
    return key.keys.joined(separator: ".").matches(anyOf: rules.collecting)
  }

  /// Only the first name of a table ignores case, where any does.
  private func isSame(_ table: ConfigPath, _ other: ConfigPath) -> Bool {
    if [table, other].allSatisfy({ $0.isRoot || $0 == top }) { return true }
    return table.keys.first.map(format.folded) == other.keys.first.map(format.folded)
      && table.steps.dropFirst() == other.steps.dropFirst()
  }

  /// The files that may include this one, or have it as a drop-in.
  private static func possibleMains(of file: ConfigFile, in profile: Profile?) -> [String] {
    guard let profile, profile.includes != nil else { return [] }
    let folder = file.path.folder
    var mains = folder.hasSuffix(".d") ? [String(folder.dropLast(2))] : []
    if let usual = profile.file, usual.realPath != file.realPath {
      mains += [folder, folder.folder].map { $0 + "/" + usual.path.fileName }
      mains.append(usual.path)
    }
    return mains.withoutRepeats()
  }
}

extension Precedence: Equatable {
  package static func == (left: Precedence, right: Precedence) -> Bool {
    left.index.all == right.index.all && left.gaps == right.gaps
  }
}
