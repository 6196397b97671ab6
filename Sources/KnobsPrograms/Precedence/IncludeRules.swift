import KnobsDocument
import KnobsGLib

/// A profile's `[includes]`: which other files its program reads, and which line wins. docs/programs.md explains each key.
struct IncludeRules: Decodable, Sendable {
  enum Winner: String, Codable, CaseIterable {
    case last, first
  }

  // What includes a file.

  var keys: [String] = []
  var conditionalKeys: [String] = []
  /// Those whose files Knobs does not read.
  var unfollowedKeys: [String] = []
  /// The path of a new file for such a key, with `{name}`.
  var newFile: String?
  var commands: [String] = []
  /// Whether one value names several files.
  var hasWords: Bool = false
  /// Where relative paths start; nil for the folder of the file that has them.
  var base: String?
  /// What stands for that folder at the start of a path.
  var folderMarks: [String] = []
  /// And for the folder of the file that has the path.
  var fileMarks: [String] = []
  /// The key by which a file defines the variable `{name}` for its paths.
  var variable: String?
  /// Whether `**` stands for any depth of folders.
  var hasDeepWildcards: Bool = false
  /// What is added to a path that leads nowhere, and the folders in which such a relative one is looked for.
  var endings: [String] = []
  var searchPath: [String] = []
  /// The files that are read of a folder that is included.
  var inFolders: String?

  // How an included file is read.

  /// Whether it continues the block that includes it.
  var isScoped: Bool = false
  /// Whether its last section also goes on after the line that includes it.
  var isTextual: Bool = false
  /// Whether it is read only after all of the file that includes it.
  var isDeferred: Bool = false

  // What is read besides. Of the patterns in an inner list, the files are read in the order of their names.

  var order: [[String]] = []
  /// Patterns for the other files that are read after those.
  var afterOrder: [String] = []
  var dropIns: [[String]] = []
  /// Each list has the folders that share their files, those of the highest priority first.
  var folders: [[String]] = []
  /// The files beside the main one that the program reads in its place, if they are there.
  var replacedBy: [String] = []
  /// The files that may include one, relative to its folder.
  var mains: [String] = []
  /// Patterns for the files that an edit of another never changes.
  var shared: [String] = []

  // Which lines count.

  /// Nil leaves it to the format.
  var winner: Winner?
  /// Whether a second line of a key, in any of the files, is an error.
  var isUnique: Bool = false
  /// Nil if it is not known which keys add up, so that a repeated one may.
  var collecting: [String]?
  /// More keys that add up, which an empty value does not empty; and those whose new value replaces earlier files'.
  var neverEmptied: [String] = []
  var replacing: [String] = []
  /// Whether an empty value stands for the default.
  var emptyResets: Bool = false
  /// The endings of the keys that change the list which the rest of their name has.
  var modifiers: [String] = []
  /// For a key, the others that it sets too, or adds to if it is a list.
  var alsoSets: [String: [String]] = [:]
  /// The key by which a section gets those lines of an earlier one that it has none for.
  var copying: String?
  /// The key that applies the sections which it names, and the command that prints one that is built in.
  var applying: String?
  var showsBuiltIn: ExternalCommand?

  /// The keys that include a file, always or at times.
  var allKeys: [String] { keys + conditionalKeys }

  private enum CodingKeys: String, CodingKey {
    case keys, commands, base, winner, order, folders, collecting, mains, shared, replacing, modifiers, applying
    case variable, copying, endings
    case isUnique = "unique"
    case searchPath = "search_path"
    case replacedBy = "replaced_by"
    case fileMarks = "file_marks"
    case hasDeepWildcards = "deep_wildcards"
    case alsoSets = "also_sets"
    case conditionalKeys = "conditional_keys"
    case unfollowedKeys = "unfollowed_keys"
    case newFile = "new_file"
    case hasWords = "words"
    case folderMarks = "folder_marks"
    case inFolders = "in_folders"
    case isScoped = "scoped"
    case isTextual = "textual"
    case isDeferred = "deferred"
    case afterOrder = "after_order"
    case dropIns = "drop_ins"
    case emptyResets = "empty_resets"
    case neverEmptied = "never_emptied"
    case showsBuiltIn = "shows_built_in"
  }
}
