import KnobsDocument
import KnobsGLib
import KnobsText

/// What a row says of a line besides its own that bears on its setting, or of a file that it includes.
package struct LineNote: Message {
  package enum Kind: Hashable, Sendable {
    /// The line counts, and the row's own does not.
    case overrides
    /// The row has no line, and shows the value of this one.
    case gives
    /// Its value counts beside the row's.
    case adds
    /// It is a command that appends to the value, unsets it or works it out.
    case changes
    /// It sets another key, which excludes the row's.
    case excludes
    /// It counts only under a condition, which may have a name.
    case sometimes(condition: String?)
    /// It is the row's own, but the program takes it to be in another section.
    case displaced
    case included(exists: Bool)
  }

  package private(set) var kind: Kind
  package let file: String
  package var line: Int = 0
  /// The key as that file has it, if it has a row there.
  package var key: ConfigPath?
  package var value: ConfigValue?
  /// That of the key without its secrets.
  private var section: String = ""

  package init(_ kind: Kind, file: String) {
    self.kind = kind
    self.file = file
  }

  /// A section or a condition may be an address with a password.
  func masked(by masker: SecretMasker, at path: ConfigPath) -> LineNote {
    var note = self
    note.value = value.map { masker.masking($0, at: path) }
    note.section = key?.parent.keys.map(masker.masking(name:)).joined(separator: " ") ?? ""
    if case .sometimes(let condition) = kind { note.kind = .sometimes(condition: condition.map(masker.masking(name:))) }
    return note
  }

  package var text: String {
    let path = Folders.abbreviatingHome(file)
    let place = "\(path):\(line)"
    let shown = value?.plainText.shortened(to: 60) ?? ""
    return switch kind {
    case .overrides: tr("Overridden by \(place)")
    case .gives where section.isEmpty: tr("From \(place)")
    case .gives: tr("From \(section) in \(place)")
    case .adds: tr("\(place) adds \(shown)")
    case .changes: tr("Changed by \(place)")
    case .excludes: tr("Not used, since \(place) sets \(key?.lastKey ?? "")")
    case .sometimes(let condition?) where value != nil: tr("Under \(condition), \(place) sets it to \(shown)")
    case .sometimes: tr("May be changed by \(place)")
    case .displaced: tr("The program takes \(place) to be in another section")
    case .included(exists: true): tr("Includes \(path)")
    case .included(exists: false): tr("\(path) does not exist yet")
    }
  }
}
