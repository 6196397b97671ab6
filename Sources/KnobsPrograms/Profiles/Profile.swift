import KnobsDocument
import KnobsGLib
import KnobsManual

/// What Knobs knows of one program. docs/programs.md explains each key.
package struct Profile: Sendable {
  /// One page of the manual, or several by a pattern, and how to read it.
  struct Page: Sendable {
    /// As in `foot.ini(5)`, or a path.
    var name: String
    /// Patterns for the names of the files that it is about; none for all.
    var files: [String] = []
    var rule: PageRule = PageRule()
  }

  struct Check: Sendable {
    var command: [String]
    /// It takes the place of the command for a file in the user's home.
    var userCommand: [String]?
    /// More commands that must pass.
    var further: [[String]] = []
    /// The line that starts a block, where the command is to run for the names that it has.
    var blockHeader: PerlExpression?
    var files: [String] = []
    var environment: [String: String] = [:]
    var complaint: PerlExpression?
    /// What shows that the whole file was read, whatever the exit status.
    var success: PerlExpression?
    /// The complaints that may be due to a line which is left out.
    var inconclusive: PerlExpression?
    /// Finds a name that the copy still defines, and that therefore makes no complaint inconclusive.
    var definition: PerlExpression?
    /// What keeps the check from running or looking up anything. Without a new text, the lines are left out.
    var rewrites: [(old: PerlExpression, new: String)] = []
    /// A line that includes files, which the check gets copies of. Its second group is the path.
    var includeLine: PerlExpression?
    var appendix: String = ""
  }

  struct Includes: Sendable {
    var keys: [String] = []
    var commands: [String] = []
    /// Where relative paths start; nil for the folder of the file that has them.
    var base: String?
    var firstWins: Bool = false
    /// Whether one value names several files.
    var hasWords: Bool = false
    /// Whether an included file continues the block that includes it.
    var isScoped: Bool = false
    /// What stands for the folder of the file at the start of a path.
    var folderMarks: [String] = []
    /// The files that the program reads one after another.
    var order: [String] = []
    var dropIns: [String] = []
    /// Each list has the folders that share their drop-ins, the weightiest first.
    var folders: [[String]] = []
    var collecting: [String] = []
  }

  package let id: String
  /// The whole profile, which decides whether a cached manual still holds.
  let text: String
  package var isShipped: Bool = false
  package var name: String = ""
  var commands: [String] = []
  var icons: [String] = []
  var files: [String] = []
  var matches: [String] = []
  package var format: ConfigFormat?
  var isPrivate: Bool = false
  var lockSuffix: String?
  var writesOnExit: Bool = false
  /// The system's files that the user's own takes the place of.
  var templates: [String] = []
  var pages: [Page] = []
  var examples: [String] = []
  /// What the profile itself says of settings that no page has.
  var settings: [ManualEntry] = []
  /// The package that has the manual, where that is not the program's own.
  package var manualPackage: String?
  var topics: [(title: String, patterns: [String])] = []
  package var habits: KeyHabits = KeyHabits()
  var check: Check?
  var includes: Includes?
  package var reload: Reload?

  /// Its own icons, and then one that every theme has.
  package var iconNames: [String] { icons + ["application-x-executable"] }

  package var hasIncludes: Bool { includes != nil }
}
