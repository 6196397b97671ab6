/// What few nodes have. Keeping it apart halves the size of all the others.
final class RareNodeData {
  var laterHeaders: [Range<Int>] = []
  weak var shadowed: Node?
  var propertiesStart: Int?
  var tag: Range<Int>?
  var alias: (name: String, target: Node)?
  var lastReference: (name: String, offset: Int)?
  var warnings: [Node.Warning] = []
  var otherCommands: [Range<Int>] = []
  var statements: [Range<Int>] = []
  var hasAmbiguousEnd: Bool = false
  var isLocked: Bool = false
  var isOrdered: Bool = false
  var hasMergeKey: Bool = false
  var written: [(key: String, node: Node)]?
}
