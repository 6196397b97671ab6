import KnobsDocument

/// What a store holds of its file at one moment, with the edits that are not saved yet.
package struct Contents {
  /// It lags behind `values` by what is being typed.
  package let document: ConfigDocument
  package let values: ConfigValue

  /// Changes whenever `document` does.
  package let revision: Int

  /// Counts the versions of the file that did not come from this store's edits.
  package let outsideChanges: Int
  package let isMidEdit: Bool

  package init(document: ConfigDocument, values: ConfigValue, revision: Int, outsideChanges: Int, isMidEdit: Bool) {
    self.document = document
    self.values = values
    self.revision = revision
    self.outsideChanges = outsideChanges
    self.isMidEdit = isMidEdit
  }

  /// What a model has before its store first calls it.
  init(emptyIn format: ConfigFormat) {
    self.init(
      document: ConfigDocument(emptyIn: format), values: .emptyTable,
      revision: -1, outsideChanges: 0, isMidEdit: false)
  }
}

/// What a model makes of a file's contents.
@MainActor
package struct Reading: Equatable {
  package var form: Form = Form { [] }
  package var problems: [ValueProblem] = []

  /// What is in effect: for a struct, with its defaults and without the values that cannot be used.
  package var valuesInEffect: ConfigValue = .emptyTable

  package init() {}
}

/// Gives the values of a store their meaning. State comes up to it through ``reading(of:)``; the edits of its
/// settings go down to an ``EditTarget``, and never while the store is calling it.
@MainActor
package protocol FormModel: AnyObject {
  func reading(of contents: Contents) -> Reading

  /// The setting for a key, whether or not a form shows it. Nil if there can be none.
  ///
  /// Where the key leads through a union, this picks the variant that has it, as a user would have to.
  func setting(at key: ConfigPath) -> (any Setting)?

  /// The value that the program is known to use: the file's or a binding default, never advice.
  func value(at key: ConfigPath) -> ConfigValue?

  /// Hides the secrets in whatever is shown of the file.
  var masker: Masker { get }

  /// The path as the file spells it, which for a renamed setting may be its former key.
  func spelling(of path: ConfigPath) -> ConfigPath

  /// Whether a text for the file has a secret, even while those are not hidden.
  func holdsSecret(_ bytes: [UInt8]) -> Bool

  /// What the edits from `saved` to some of the present `values` have begun and not finished, and so cannot be saved.
  func unfinished(in values: ConfigValue, since saved: ConfigValue) -> ValueProblem?

  /// What is worth a warning, but refuses nothing.
  var doubts: [ValueProblem] { get }

  /// Why a key may not be the one that was meant.
  func caution(about key: ConfigPath) -> Caution?
}

extension FormModel {
  package func spelling(of path: ConfigPath) -> ConfigPath { path }

  package func caution(about key: ConfigPath) -> Caution? { nil }

  package func holdsSecret(_ bytes: [UInt8]) -> Bool { masker.findsSecret(in: bytes) }
}

/// Where the edits of a form go: its store.
@MainActor
package protocol EditTarget: AnyObject {
  /// Throws what ``apply(_:)`` would, and changes nothing.
  func check(_ edits: [ConfigEdit]) throws(DocumentError)

  /// Takes all of the edits or none: as one undo step, or as part of the user's gesture that caused them.
  func apply(_ edits: [ConfigEdit]) throws(DocumentError)

  /// Tells of a refused change that has no row to show the reason in.
  func report(_ refusal: Refusal)

  /// Commits what is being typed or dragged.
  func endGestures()

  /// Asks the model for a new reading, although no value has changed.
  func renewForm()
}

extension EditTarget {
  /// Why the file's format cannot hold the edits.
  func refusal(of edits: [ConfigEdit]) -> Refusal? {
    do {
      try check(edits)
      return nil
    } catch {
      return .format(error)
    }
  }

  func submit(_ edits: [ConfigEdit]) throws(Refusal) {
    do {
      try apply(edits)
    } catch {
      throw .format(error.about(edits.last?.path ?? .root))
    }
  }
}
