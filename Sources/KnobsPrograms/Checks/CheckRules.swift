import KnobsGLib

/// A profile's `check` and `[checking]`: how its program is asked about a file.
struct CheckRules: Decodable, Sendable {
  /// Keeps the check from running or looking up anything. Without a new text, the lines are left out.
  struct Rewrite: Decodable {
    let old: PCREPattern
    let new: String
  }

  var command: [String] = []
  /// It takes the place of the command for a file in the user's home.
  var userCommand: ExternalCommand?
  /// More commands that must pass.
  var further: [ExternalCommand] = []
  /// A command that obeys nothing of the file, and so gets it whole.
  var parser: ExternalCommand?
  /// The line that starts a block, where the command is to run for the names that it has.
  var blockHeader: PCREPattern?
  var files: [String] = []
  var environment: [String: String] = [:]
  var diagnosticPattern: PCREPattern?
  /// What shows that the whole file was read, whatever the exit status.
  var success: PCREPattern?
  /// The diagnostics that may be due to a line which is left out.
  var inconclusive: PCREPattern?
  /// Finds a name that the copy still defines, and that therefore makes no diagnostic inconclusive.
  var definition: PCREPattern?
  var rewrites: [Rewrite] = []
  /// A line that includes files, which the check gets copies of. Its second group is the path.
  var includeLine: PCREPattern?
  var appendix: String = ""

  private enum CodingKeys: String, CodingKey {
    case further, parser, environment, success, inconclusive
    case diagnosticPattern = "complaint"
    case userCommand = "user_command"
    case blockHeader = "blocks"
    case files = "for"
    case definition = "defines"
    case rewrites = "rewrite"
    case includeLine = "include"
    case appendix = "append"
  }
}
