import KnobsDescription
import KnobsDocument
import KnobsForm
import KnobsPrograms
import KnobsStore

/// Lists and changes the key bindings, or the aliases, of an open file.
@MainActor
package struct BindingEditor {
  package let rules: BindingRules
  private let session: FileSession

  /// Nil for a file that has none, unless it is its program's main one. From then on, the form has no other rows for them.
  package init?(of session: FileSession) {
    guard let rules = session.descriptions?.bindings else { return nil }
    (self.rules, self.session) = (rules, session)
    guard session.isMainFile || hasOwnBindings else { return nil }
    session.hiddenKeys = rules.topKeys
  }

  package var hasOwnBindings: Bool {
    let names = rules.topKeys + [rules.byAction].compactMap { $0 }
    return session.store.state.value.values.table?.keys.contains { $0.matches(anyOf: names) } == true
  }

  /// As the files are now.
  package var list: KeyBindingList {
    let defaults = actionRows.compactMap { row in
      row.key?.lastKey.flatMap { action in row.description.defaultValue.map { (action, $0.plainText) } }
    }
    return KeyBindingList(
      rules, in: session.store.document, router: session.precedence?.current?.router, defaults: defaults)
  }

  /// Those of the profile, and then any other that the manual has a key for.
  package var actions: [(command: String, title: String)] {
    // One that takes a command besides its keys may be repeated.
    let plain = actionRows.filter { $0.key?.lastKey.map(session.store.document.format.collects) == false }
    let documented = plain.compactMap { row in row.key?.lastKey.map { (command: $0, title: row.title) } }
    return (rules.actions + documented).uniqued(by: \.command)
  }

  /// What an action is called, if that is known.
  package func title(of action: String) -> String? {
    rules.title(of: action) ?? (rules.byAction == nil ? nil : TitleFormatter.readable(action))
  }

  /// All of the steps are one undo step, or none is made.
  package func perform(_ steps: [BindingEdits.Step], overrulingDoubts: Bool = false) throws(DocumentError) {
    session.store.endGestures()
    try EditContext.together { (together) throws(DocumentError) in
      var context = together
      context.overrulesChecks = overrulingDoubts
      for step in steps { try perform(step, in: context) }
    }
  }

  private var actionRows: [any Setting] {
    let table = rules.byAction.flatMap { session.store.model?.setting(at: ConfigPath([.key($0)])) }
    return table?.page?.groups.flatMap(\.settings) ?? []
  }

  private func perform(_ step: BindingEdits.Step, in context: EditContext) throws(DocumentError) {
    guard let routing = session.routing else {
      if !context.overrulesChecks, let doubt = DoubtFinder(in: session.store.document).doubt(about: [step.edit]) {
        throw doubt
      }
      return try session.store.apply([step.edit], in: context)
    }
    // Which list an item is in has been settled.
    if let file = step.file ?? (rules.hasLists ? routing.tracker.files.own : nil) {
      return try routing.apply(step.edit, to: file, in: context)
    }
    if !context.overrulesChecks, let doubt = routing.doubt(about: [step.edit], hints: KeyHints()) { throw doubt }
    try routing.apply([step.edit], in: context)
  }
}
