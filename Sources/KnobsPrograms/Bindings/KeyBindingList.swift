import KnobsDocument
import KnobsGLib

/// The bindings that a program has in one state of its files.
package struct KeyBindingList {
  private typealias Line = (line: SettingLine, origin: KeyBinding.Origin)

  /// A variable may stand for others, but not without end.
  private static let expansionLimit: Int = 4

  package let rules: BindingRules
  /// In the order of the files, and then those of the program's own that nothing has replaced.
  package private(set) var all: [KeyBinding] = []
  let document: ConfigDocument

  /// The longest name first, since one may be the start of another.
  private var variables: [(name: String, value: String)] = []

  /// `router` knows the program's other files. `defaults` has the keys of each action, where a file lists them so.
  package init(
    _ rules: BindingRules, in document: ConfigDocument, router: EditRouter?, defaults: [(String, String)] = []
  ) {
    (self.rules, self.document) = (rules, document)
    let lines = router.map(Self.lines) ?? SettingLineCollector.lines(of: document) { _ in true }.map { ($0, .own(nil)) }
    findVariables(in: lines)
    addBindings(of: lines)
    let unbound = Set(lines.filter { $0.line.effect == .reset }.map(\.line.path))
    if rules.clearedBy?.isFound(in: String(utf8: document.bytes)) != true { addBuiltIn(besides: unbound) }
    let listed = Set(lines.map(\.line.path))
    for (action, keys) in defaults {
      let path = rules.places[0].appending(.key(action))
      if !listed.contains(path) { all += bindings(ofAction: path, keys: keys, origin: .builtIn) }
    }
  }

  /// The places for a new binding, and then all others that have one.
  package var scopes: [KeyBinding.Scope] { (rules.places.map { .init(place: $0) } + all.map(\.scope)).uniqued() }

  /// Nil for the usual place, unless the profile names that.
  package func title(of scope: KeyBinding.Scope) -> String? {
    let usual = rules.places[0].keys
    let name = scope.mode ?? scope.place.keys.last { !usual.contains($0) }
    return scope.mode == nil ? rules.title(of: scope.place) ?? name : name
  }

  /// Whether its title is a name that the file has given it.
  package func isMode(_ scope: KeyBinding.Scope) -> Bool { scope.mode != nil || !rules.places.contains(scope.place) }

  package func takesBareKeys(in scope: KeyBinding.Scope) -> Bool { rules.takesBareKeys(in: scope) }

  package func chord(of keys: String) -> KeyNotation.Chord? { rules.keys?.chord(of: expanded(keys)) }

  /// As people read them.
  package func label(of keys: String) -> String {
    chord(of: keys).flatMap { rules.keys?.label(of: $0, spelled: expanded(keys)) } ?? keys
  }

  /// With the variable that the other bindings have for a modifier.
  package func spelling(of pressed: KeyCombination) -> String? {
    let uses = variables.map { variable in
      (variable, count: all.count { $0.origin != .builtIn && $0.keys.holds(bytesOf: variable.name) })
    }
    let used = uses.filter { $0.count > 0 }.sorted { $0.count > $1.count }
    return rules.keys?.spelling(of: pressed, using: used.map { ($0.0.name, expanded($0.0.value)) })
  }

  /// The binding that has these keys already, however it spells them.
  package func clash(of keys: String, in scope: KeyBinding.Scope, besides own: KeyBinding? = nil) -> KeyBinding? {
    let wanted = identity(of: keys)
    return all.first { $0.scope == scope && $0 != own && identity(of: $0.keys) == wanted }
  }

  /// The keys and the action of a list's item.
  package func parts(ofItem item: String) -> (keys: String, action: String)? {
    rules.line?.first(in: item).map { ($0["keys"], $0["action"]) }
  }

  /// The item of the open file's `list` that has the keys of a new one.
  package func clash(ofItem item: String, in list: ConfigPath) -> KeyBinding? {
    guard list.isAmong(rules.lists), let keys = parts(ofItem: item)?.keys else { return nil }
    let wanted = identity(of: keys)
    return all.first { known in
      known.origin == .own(nil) && known.scope.mode == nil && known.path.starts(with: list)
        && identity(of: known.keys) == wanted
    }
  }

  /// Takes variables that the files are about to get.
  package mutating func define(_ new: [String: String]) {
    let known = Dictionary(variables) { $1 }.merging(new) { $1 }
    variables = known.map { ($0.key, $0.value) }.sorted { ($0.name.count, $0.name) > ($1.name.count, $1.name) }
  }

  private static func lines(by router: EditRouter) -> [Line] {
    let resolver = router.resolver
    return resolver.reading.assignments.filter { resolver.isRead($0.file) && !$0.source.isConditional }.map { line in
      guard line.isValue, router.mayChange(line.file) else { return (line.source, .shared(line.place)) }
      return (line.source, .own(line.file.realPath == resolver.own.realPath ? nil : line.file))
    }
  }

  private func identity(of keys: String) -> AnyHashable { chord(of: keys).map(AnyHashable.init) ?? AnyHashable(keys) }

  private func expanded(_ keys: String) -> String {
    var text = keys
    for _ in 0..<Self.expansionLimit where text.utf8.count < 200 {
      guard let (name, value) = variables.first(where: { text.holds(bytesOf: $0.name) }) else { break }
      text = text.replacing(name, with: value)
    }
    return text
  }

  private mutating func findVariables(in lines: [Line]) {
    var found = rules.keys?.variables ?? [:]
    for (line, _) in lines where rules.keys != nil && !line.key.parent.isAmong(rules.tables) {
      guard let name = line.key.lastKey, name.hasPrefix("$") || found[name] != nil else { continue }
      found[name] = line.effect.value?.plainText
    }
    define(found)
  }

  private mutating func addBindings(of lines: [Line]) {
    var mode: String?
    // Of the lines of one key, the last counts.
    let last = Dictionary(zip(lines.map(\.line.key), lines.indices)) { $1 }
    for (index, (line, origin)) in lines.enumerated() {
      guard let text = line.effect.value?.string, let name = line.key.lastKey else { continue }
      let table = line.key.parent
      if table.isRoot, name == rules.mode?.key {
        mode = text == rules.mode?.end ? nil : text
      } else if table.isRoot, name == rules.unbind {
        let gone = identity(of: text)
        all = all.filter { identity(of: $0.keys) != gone }
      } else if table.isRoot, name.matches(anyOf: rules.lists), let (keys, action) = parts(ofItem: text) {
        let scope = KeyBinding.Scope(place: rules.places[0], mode: mode)
        all.append(KeyBinding(scope: scope, keys: keys, action: action, path: line.path, origin: origin))
      } else if last[line.key] == index, table.isAmong(rules.tables) {
        all.append(KeyBinding(scope: .init(place: table), keys: name, action: text, path: line.path, origin: origin))
      } else if last[line.key] == index, let options = table.lastKey, options.hasPrefix("--"),
        table.parent.isAmong(rules.tables)
      {
        let scope = KeyBinding.Scope(place: table.parent)
        all.append(KeyBinding(scope: scope, keys: options + " " + name, action: text, path: line.path, origin: origin))
      } else if last[line.key] == index, table.description == rules.byAction {
        all += bindings(ofAction: line.path, keys: text, origin: origin)
      }
    }
  }

  /// An action with a command in brackets before its keys is left to its own row.
  private func bindings(ofAction path: ConfigPath, keys: String, origin: KeyBinding.Origin) -> [KeyBinding] {
    guard let action = path.lastKey, keys != rules.none, !keys.hasPrefix("[") else { return [] }
    return keys.split(separator: " ").map {
      KeyBinding(scope: .init(place: path.parent), keys: String($0), action: action, path: path, origin: origin)
    }
  }

  private mutating func addBuiltIn(besides unbound: Set<ConfigPath>) {
    for (name, bindings) in rules.builtIn.entries {
      let scope = KeyBinding.Scope(place: BindingRules.path(name))
      let taken = Set(all.filter { $0.scope == scope }.map { identity(of: $0.keys) })
      for (keys, action) in bindings.entries where !taken.contains(identity(of: keys)) {
        let path = scope.place.appending(.key(keys))
        guard !unbound.contains(path) else { continue }
        all.append(KeyBinding(scope: scope, keys: keys, action: action, path: path, origin: .builtIn))
      }
    }
  }
}
