import KnobsDocument

/// A line of one of a program's files.
package struct FileLine: Hashable, Sendable, CustomStringConvertible {
  package let path: String
  package let realPath: String
  package let number: Int

  package var description: String { "\(path):\(number)" }
}

/// One reading of a file by its program.
package struct FileReading: Hashable, Sendable {
  package let path: String
  package let realPath: String
  /// The lines that have led to it, the outermost first.
  var includers: [FileLine] = []
  /// The blocks around those, in which alone its lines hold.
  var scope: [[String]] = []
  /// The key or the command by which it is read only at times.
  var condition: String?

  func line(_ number: Int) -> FileLine { FileLine(path: path, realPath: realPath, number: number) }
}

/// One line that bears on a setting, in its place among all that the program reads.
package struct Assignment: Equatable, Sendable {
  var file: FileReading
  var source: SettingLine
  var name: PrecedenceRules.Name
  /// The blocks that it stands in, the outermost first, without those that hold everywhere.
  var tables: [[String]]
  /// How many assignments were read before its block began.
  var blockStart: Int

  package var place: FileLine { file.line(source.line) }
  /// As its own file has it.
  package var key: ConfigPath { source.key }

  /// Whether its file has it as a value, which has a row and can be edited.
  package var isValue: Bool { source.isEditable }

  /// Whether it is the only line of this key, as far as its file's values tell.
  package func isLine(at path: ConfigPath) -> Bool { isValue && source.path == path }

  /// As it counts where another line brings in its section. That may serve others too, so an edit leaves it alone.
  func applied(by line: Assignment) -> Assignment {
    var applied = self
    (applied.tables, applied.source.isEditable) = (line.tables, false)
    applied.file.includers = line.file.includers + [line.place]
    return applied
  }

  /// The line of a file by which this one comes to be read: its own, or one that includes it.
  func anchor(in realPath: String) -> Int? { (file.includers + [place]).first { $0.realPath == realPath }?.number }
}

/// The header of a section or a block.
struct Header: Equatable, Sendable {
  let file: FileReading
  let path: ConfigPath
  let tables: [[String]]
  /// How many assignments were read before it.
  let position: Int
}

/// A line that names other files.
package struct IncludeLine: Equatable, Sendable {
  package let place: FileLine
  package let path: ConfigPath
  /// The files that it leads to, and those that it names although they are missing.
  package let targets: [String]
}

/// A line after which others may be in another section than they seem to be, such as an include that opens some.
struct OpenEnd: Equatable, Sendable {
  let place: FileLine
  /// The one that it cuts short; nil for any.
  let table: ConfigPath?
}

/// All that a program reads along with one file, in order.
struct Reading: Equatable, Sendable {
  var assignments: [Assignment] = []
  var headers: [Header] = []
  var includeLines: [IncludeLine] = []
  var openEnds: [OpenEnd] = []
  var files: [FileReading] = []
  /// For each file whose lines are not known, one that stands for any of them.
  var unknownLines: [Assignment] = []
  var warnings: [IncludeWarning] = []
  /// The patterns of all paths at which a file would change this.
  var patterns: [String] = []
  /// The file that the program reads in place of the one that is asked about.
  var replacement: String?
}
