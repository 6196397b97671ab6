import KnobsDocument

/// The circumstances in which some edits are made.
package struct EditContext {
  /// The user's gesture that they belong to. Without one they are an undo step of their own.
  package var gesture: EditGesture?
  package var isUndoable: Bool
  package var overrulesChecks: Bool
  /// Edits that come before them, and that Undo passes over.
  package let upgrade: [ConfigEdit]

  /// Whether more of the gesture's edits follow at once, which must find these in the text and are one change with them.
  package var isOneOfSeveral: Bool = false

  package init(
    gesture: EditGesture? = nil, isUndoable: Bool = true, overrulesChecks: Bool = false, upgrade: [ConfigEdit] = []
  ) {
    self.upgrade = upgrade
    self.gesture = gesture
    self.isUndoable = isUndoable
    self.overrulesChecks = overrulesChecks
  }
}

/// Where the edits of a form go: its store.
@MainActor
package protocol EditTarget: AnyObject {
  /// Throws what ``apply(_:in:)`` would, and changes nothing.
  func validate(_ edits: [ConfigEdit]) throws(DocumentError)

  /// Takes all of the edits or none.
  func apply(_ edits: [ConfigEdit], in context: EditContext) throws(DocumentError)

  /// Tells of a refused change that has no row to show the reason in.
  func report(_ refusal: Refusal)

  /// Commits what is being typed or dragged.
  func endGestures()

  /// Updates the model, although no value has changed.
  func renewForm()
}

extension EditTarget {
  /// Why the file's format cannot hold the edits.
  func refusal(of edits: [ConfigEdit]) -> Refusal? {
    do {
      try validate(edits)
      return nil
    } catch {
      return .format(error)
    }
  }

  func submit(_ edits: [ConfigEdit], in context: EditContext) throws(Refusal) {
    do {
      try apply(edits, in: context)
    } catch {
      throw .format(error.about(edits.last?.path ?? .root))
    }
  }
}

extension EditContext {
  /// Runs `body`, whose edits are one undo step, and are all taken back if it throws.
  @MainActor
  package static func together<Failure>(_ body: (EditContext) throws(Failure) -> Void) throws(Failure) {
    try EditGesture.performing { (gesture) throws(Failure) in
      var context = EditContext(gesture: gesture)
      context.isOneOfSeveral = true
      try body(context)
    }
  }
}
