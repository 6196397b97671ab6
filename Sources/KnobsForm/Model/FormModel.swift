import KnobsDocument

/// What a store holds of its file at one moment, with the edits that are not saved yet.
package struct DocumentState {
  /// It lags behind `values` by what is being typed.
  package let document: ConfigDocument
  package let values: ConfigValue

  /// Changes whenever `document` does.
  package let revision: Int

  /// Counts the versions of the file that did not come from this store's edits.
  package let outsideChanges: Int
  package let isMidEdit: Bool
  /// The key whose value in `values` is being typed.
  package var typedKey: ConfigPath?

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
package struct ModelState: Equatable {
  package var form: Form = Form { [] }
  package var problems: [ValueProblem] = []

  /// What is in effect: for a struct, with its defaults and without the values that cannot be used.
  package var valuesInEffect: ConfigValue = .emptyTable

  package init() {}
}

/// What a command asks for at one key.
package enum RequestedChange {
  case set(String, as: InputOrigin, expansion: Expansion? = nil)
  case unset
}

/// Gives the values of a store their meaning. State comes up to it through ``update(to:)``; the edits of its
/// settings go down to an ``EditTarget``, and never while the store is calling it.
@MainActor
package protocol FormModel: AnyObject {
  var state: ModelState { get }

  func update(to documentState: DocumentState)

  /// The setting for a key, whether or not a form shows it. Nil if there can be none.
  func setting(at key: ConfigPath) -> (any Setting)?

  /// The edits that would make a change to `values`, which are the present ones or follow from them. It stores nothing.
  func edits(for change: RequestedChange, at key: ConfigPath, in values: ConfigValue, overrulingChecks: Bool)
    throws(Refusal)
    -> [ConfigEdit]

  /// For each key, how the program might misread what an edit has left there.
  func warnings(about keys: [ConfigPath], editedIn document: ConfigDocument) -> [ValueWarning?]

  /// The value that the program is known to use: the file's or an enforced default, never a manual's.
  func value(at key: ConfigPath) -> ConfigValue?

  /// Hides the secrets in whatever is shown of the file.
  var masker: SecretMasker { get }

  /// The path as the file spells it, which for a renamed setting may be its former key.
  func spelling(of path: ConfigPath) -> ConfigPath

  /// Whether a text for the file has a secret, even while those are not hidden.
  func holdsSecret(_ bytes: [UInt8]) -> Bool

  /// Whether its own description says that the values have one, so that a file must be private to take them.
  func holdsDeclaredSecret(_ values: ConfigValue) -> Bool

  /// Nil unless the file is that of a struct.
  var layout: StructLayout? { get }

  /// Whether an undo step may give these values, which come of merging `original` ones with later changes.
  func accepts(merged: ConfigValue, like original: ConfigValue) -> Bool

  /// What the edits from `saved` to some of the present `values` have begun and not finished, and so cannot be saved.
  func unfinished(in values: ConfigValue, since saved: ConfigValue) -> ValueProblem?

  /// What is worth a warning, but refuses nothing.
  var warnings: [ValueProblem] { get }

  /// Why a key may not be the one that was meant.
  func warning(about key: ConfigPath) -> ValueWarning?
}

extension FormModel {
  package func spelling(of path: ConfigPath) -> ConfigPath { path }
  package func unfinished(in values: ConfigValue, since saved: ConfigValue) -> ValueProblem? { nil }
  package var warnings: [ValueProblem] { [] }
  package var layout: StructLayout? { nil }
  package func accepts(merged: ConfigValue, like original: ConfigValue) -> Bool { true }
  package func holdsDeclaredSecret(_ values: ConfigValue) -> Bool { false }
  package func warning(about key: ConfigPath) -> ValueWarning? { nil }
  package func warnings(about keys: [ConfigPath], editedIn document: ConfigDocument) -> [ValueWarning?] {
    keys.map { _ in nil }
  }
  package func holdsSecret(_ bytes: [UInt8]) -> Bool { masker.findsSecret(in: bytes) }
}
