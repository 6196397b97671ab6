/// One line of a file that bears on a setting, whether or not a later one takes its place.
package struct SettingLine: Equatable, Sendable {
  package enum Effect: Equatable, Sendable {
    case set(ConfigValue)
    /// It builds on the lines before it, as `PATH=~/bin:$PATH` does. Together they are a list.
    case add(ConfigValue)
    /// Its text goes at the end of the value so far.
    case append(String)
    /// It goes back to the default.
    case reset
    /// It gives a value that only the program can work out.
    case compute
    /// It changes the value so far in such a way.
    case modify
    /// It is the header of the table at its path.
    case open
    /// It is no setting, but may read other files.
    case command([String])

    package var value: ConfigValue? {
      switch self {
      case .set(let value), .add(let value): value
      case .append(let text): .string(text)
      case .reset, .compute, .modify, .open, .command: nil
      }
    }
  }

  /// With an index, where its key is repeated and makes a list.
  package var path: ConfigPath
  package var effect: Effect
  package var line: Int = 0
  /// Whether the document has it as a value, which an edit can change.
  package var isEditable: Bool
  package var isConditional: Bool = false

  package init(path: ConfigPath, effect: Effect, isEditable: Bool = true) {
    self.isEditable = isEditable
    self.path = path
    self.effect = effect
  }

  package var key: ConfigPath { path.lastIndex == nil ? path : path.parent }
}

/// A line as a scanner finds it, before the lines of the text are counted.
struct PlacedLine {
  var line: SettingLine
  let offset: Int

  init(_ line: SettingLine, at offset: Int) {
    (self.line, self.offset) = (line, offset)
  }

  /// One that the tree does not have.
  init(_ effect: SettingLine.Effect, of name: String = "", at offset: Int, isConditional: Bool = false) {
    self.init(SettingLine(path: ConfigPath([.key(name)]), effect: effect, isEditable: false), at: offset)
    line.isConditional = isConditional
  }
}
