import KnobsDocument

/// What a key does, or what an alias stands for.
package struct KeyBinding: Hashable {
  /// The bindings among which a key can have only one meaning.
  package struct Scope: Hashable {
    /// The table or the list.
    package let place: ConfigPath
    /// The mode that an earlier line has started.
    package var mode: String?

    package init(place: ConfigPath, mode: String? = nil) {
      (self.place, self.mode) = (place, mode)
    }
  }

  package enum Origin: Hashable {
    /// The open file, or another of the user's.
    case own(FileReading?)
    /// A file that an edit leaves alone.
    case shared(FileLine)
    case builtIn
  }

  package let scope: Scope
  /// As the program spells them.
  package let keys: String
  package let action: String
  /// The key or the item that has it, or would have.
  package let path: ConfigPath
  package let origin: Origin

  package var isOwn: Bool { if case .own = origin { true } else { false } }
  package var file: FileReading? { if case .own(let file) = origin { file } else { nil } }
}
