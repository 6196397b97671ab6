import KnobsDocument
import KnobsStore

/// Finds the route of an edit to the file that is open.
package final class EditRouter {
  /// Which other files an edit may change.
  package enum Reach {
    case none
    /// The user's own, if a line there wins over the open file or is included by it.
    case laterFiles
    case allFiles
  }

  let files: ProgramFiles
  /// The documents that differ from those on the disk, and the open one, by real path.
  let edited: [String: ConfigDocument]
  /// For those documents.
  package let resolver: Resolver
  private let reach: Reach
  /// By real path.
  private var changeable: [String: Bool] = [:]

  package init(in files: ProgramFiles, edited: [String: ConfigDocument], resolver: Resolver, reach: Reach) {
    self.files = files
    self.edited = edited
    self.resolver = resolver
    self.reach = reach
  }

  package var openDocument: ConfigDocument {
    document(of: resolver.own) ?? ConfigDocument(emptyIn: resolver.rules.format)
  }

  /// Whether a setting has a line in reach that could be removed.
  package func canRemove(_ resolution: Resolution) -> Bool { !removableLines(of: resolution).isEmpty }

  /// The same for a block that only other files have.
  package func canRemove(block: ConfigPath) -> Bool { !headers(of: block).isEmpty }

  /// Where a line is removed, it is `everywhere` that the reach allows, or only in the file whose line counts.
  package func route(_ edit: ConfigEdit, everywhere: Bool) -> Route {
    if let replacement = resolver.reading.replacement {
      var route = direct(edit)
      route.objection = .neverRead(insteadOf: replacement)
      return route
    }
    guard edit.path.lastKey != nil else { return direct(edit) }
    switch edit.withoutOptions {
    case .set(let key, let value) where value.table == nil && value.list?.first?.table == nil:
      return LinePlacer(router: self, key: key, value: value, expansion: edit.options?.expansion).route
    case .remove(let key):
      return removal(of: key, everywhere: everywhere)
    default:
      return direct(edit)
    }
  }

  private func direct(_ edit: ConfigEdit) -> Route { Route([edit], in: files) }

  package func document(of file: FileReading) -> ConfigDocument? {
    edited[file.realPath] ?? (try? files.document(of: ConfigFile(file.path)))
  }

  func mayChange(_ file: FileReading) -> Bool {
    let answer = changeable[file.realPath] ?? isInReach(file)
    changeable[file.realPath] = answer
    return answer
  }

  private func removableLines(of resolution: Resolution) -> [Resolution.Line] {
    resolution.lines.filter {
      $0.relation == .same && !$0.isRival && $0.assignment.isValue && mayChange($0.assignment.file)
    }
  }

  private func isInReach(_ file: FileReading) -> Bool {
    let own = resolver.own.realPath
    guard file.realPath != own else { return true }
    let order = resolver.reading.files.map(\.realPath)
    let isReadLater = order.firstIndex(of: file.realPath) ?? 0 > order.firstIndex(of: own) ?? 0
    let isWithinReach =
      switch reach {
      case .none: false
      case .laterFiles: file.includers.contains { $0.realPath == own } || isReadLater != resolver.rules.firstLineWins
      case .allFiles: true
      }
    return isWithinReach && FileOwnership(files: files, resolver: resolver).isUsers(file)
  }

  private func removal(of key: ConfigPath, everywhere: Bool) -> Route {
    guard openDocument.value[key]?.table == nil else { return removal(ofTable: key) }
    if !openDocument.has(key), case let homes = headers(of: key), !homes.isEmpty {
      return Route(
        parts: homes.map { Route.Part(file: $0.file, edits: [.remove($0.path)]) },
        objection: objection(toRemoving: homes))
    }
    let resolution = resolver.resolve(key)
    let reachable = removableLines(of: resolution)
    let strongest = resolver.rules.firstLineWins ? reachable.first : reachable.last
    let lines = reachable.filter { everywhere || $0.place.realPath == strongest?.place.realPath }
    let parts = lines.map(\.assignment.file).uniqued(by: \.realPath).map { file in
      let keys = lines.filter { $0.place.realPath == file.realPath }.map(\.assignment.key)
      return Route.Part(file: file, edits: keys.uniqued().map(ConfigEdit.remove))
    }
    var route = parts.isEmpty ? direct(.remove(key)) : Route(parts: parts)
    // What only a section or a list's own modifier brings in is that line's business.
    let sinceReset = resolution.lines.reversed().prefix { $0.effect != .reset }
    let commands = sinceReset.filter { $0.isOwn && !$0.assignment.isValue }
    route.objection = commands.first { $0.assignment.key == key }.map { .staysSet(by: $0.place.description) }
    return route
  }

  private func removal(ofTable table: ConfigPath) -> Route {
    var route = direct(.remove(table))
    route.objection = objection(toRemoving: [Header(file: resolver.own, path: table, tables: [], position: 0)])
    return route
  }

  /// The first of a block in each file in reach.
  private func headers(of block: ConfigPath) -> [Header] {
    guard resolver.rules.tables.areRelated, !resolver.rules.tables.isGeneral(block.keys) else { return [] }
    let all = resolver.headers(of: resolver.rules.tables(of: block, in: resolver.own))
    return all.filter { mayChange($0.file) }.uniqued(by: \.file.realPath)
  }

  /// A block that has no visible end may have taken in an include that was meant for the whole file.
  private func objection(toRemoving blocks: [Header]) -> Doubt? {
    guard resolver.rules.includes.isScoped, resolver.rules.tables.areRelated else { return nil }
    let include = resolver.reading.includeLines.first { line in
      blocks.contains { line.place.realPath == $0.file.realPath && line.path.starts(with: $0.path) }
    }
    return include.map { .removesInclude($0.place.description) }
  }
}
