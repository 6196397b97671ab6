/// A profile's `[includes]`: which other files its program reads, and which line wins.
struct IncludeRules: Decodable, Sendable {
  enum Winner: String, Codable, CaseIterable {
    case last, first
  }

  var keys: [String] = []
  /// The keys that include a file only under a condition. They tell whose file it is, and not which line wins.
  var conditionalKeys: [String] = []
  var commands: [String] = []
  /// Where relative paths start; nil for the folder of the file that has them.
  var base: String?
  var winner: Winner = .last
  /// Whether one value names several files.
  var hasWords: Bool = false
  /// Whether an included file continues the block that includes it.
  var isScoped: Bool = false
  /// What stands for the folder of the file at the start of a path.
  var folderMarks: [String] = []
  /// The files that the program reads one after another.
  var order: [String] = []
  var dropIns: [String] = []
  /// Each list has the folders that share their drop-ins, those of the highest priority first.
  var folders: [[String]] = []
  var collecting: [String] = []

  private enum CodingKeys: String, CodingKey {
    case keys, commands, base, winner, order, folders, collecting
    case conditionalKeys = "conditional_keys"
    case hasWords = "words"
    case isScoped = "scoped"
    case folderMarks = "folder_marks"
    case dropIns = "drop_ins"
  }
}
