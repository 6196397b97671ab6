/// The first few of some edits, as far as their splices can all be worked out on the same text.
///
/// Those are edits that replace a plain value, or add or remove a key, each at a place of its own. The document
/// verifies the spliced text as it does for a single edit.
struct EditBatch {
  /// How many of the edits it covers, with those that change nothing.
  private(set) var count: Int = 0
  private(set) var splices: [Splice] = []
  /// What the splices mean, with each value as it will read back.
  private(set) var edits: [ConfigEdit] = []

  private let document: ConfigDocument
  private var places: Set<ConfigPath> = []
  private var outerPlaces: Set<ConfigPath> = []
  /// Whether a table gains or loses keys. It must not do both, since either may move a comma.
  private var isGrowing: [ConfigPath: Bool] = [:]
  /// The ranges that are replaced or removed, in ascending order.
  private var covered: [Range<Int>] = []
  private lazy var commentedDefaults: [CommentedDefault] = document.commentedDefaults

  init(of candidates: ArraySlice<ConfigEdit>, in document: ConfigDocument) {
    self.document = document
    guard document.format.foreignReason == nil, !document.format.traits.hasOnlyBareSwitches else { return }
    while count < candidates.count, (try? add(candidates[candidates.startIndex + count])) == true { count += 1 }
  }

  private mutating func add(_ edit: ConfigEdit) throws(DocumentError) -> Bool {
    let path = edit.path
    let site = try document.ownSite(path.parent, then: path)
    guard !path.isRoot, path.steps.count <= ConfigValue.depthLimit else { return false }
    guard !site.isInherited, site.node.alias == nil else { return false }
    switch edit {
    case .set(_, let value) where site.path == path: return try replace(at: site, with: value)
    case .set(_, let value): return try addKey(value, at: path, in: site)
    case .remove where site.path == path: return try removeKey(at: site)
    case .write, .remove, .insert, .move, .rename: return false
    }
  }

  private mutating func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> Bool {
    guard let old = site.node.scalar, value.isScalar, claim(site.path) else { return false }
    let new = try document.stored(value, at: site.path)
    guard value != old, new != old else { return true }
    try site.requireKnownEnd()
    guard let splices = try document.syntax.replace(at: site, with: new) else { return false }
    return take(splices, meaning: .set(site.path, new))
  }

  private mutating func addKey(_ value: ConfigValue, at path: ConfigPath, in table: EditSite) throws(DocumentError)
    -> Bool
  {
    let missing = path.steps.dropFirst(table.path.steps.count)
    guard table.node.isTable, table.node.childCount > 0, missing.allSatisfy({ $0.key != nil }) else { return false }
    guard let key = missing.first?.key else { return false }
    let place = table.path.appending(.key(key))
    guard claim(place), resize(table.path, growing: true) else { return false }
    let new = try document.nested(document.stored(value, at: path), in: missing.dropFirst())
    let splices = try document.syntax.add(key, new, toTable: table)
    let moved = document.placedUnderDefault(splices, for: place, among: commentedDefaults)
    return take(moved.map { [$0] } ?? splices, meaning: .set(place, new))
  }

  private mutating func removeKey(at site: EditSite) throws(DocumentError) -> Bool {
    guard site.path.lastKey != nil, site.node.shadowed == nil, site.node.layout != .dotted else { return false }
    guard claim(site.path), resize(site.path.parent, growing: false) else { return false }
    try site.requireKnownEnd()
    return take(try document.syntax.remove(at: site), meaning: .remove(site.path))
  }

  /// False if an earlier edit is at, around or inside this place.
  private mutating func claim(_ place: ConfigPath) -> Bool {
    let around = Array(sequence(first: place) { $0.isRoot ? nil : $0.parent })
    guard !outerPlaces.contains(place), places.isDisjoint(with: around) else { return false }
    places.insert(place)
    outerPlaces.formUnion(around)
    return true
  }

  private mutating func resize(_ table: ConfigPath, growing: Bool) -> Bool {
    isGrowing.updateValue(growing, forKey: table) != !growing
  }

  private mutating func take(_ new: [Splice], meaning edit: ConfigEdit) -> Bool {
    let ranges = new.map(\.range).filter { !$0.isEmpty }
    guard !ranges.contains(where: isCovered) else { return false }
    for range in ranges { covered.insert(range, at: position(of: range)) }
    splices += new
    edits.append(edit)
    return true
  }

  private func position(of range: Range<Int>) -> Int { covered.partitionPoint { $0.upperBound > range.lowerBound } }

  private func isCovered(_ range: Range<Int>) -> Bool { covered[position(of: range)...].first?.overlaps(range) == true }
}
