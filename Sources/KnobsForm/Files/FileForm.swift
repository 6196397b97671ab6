import KnobsDocument
import KnobsSchema

/// The source of forms for another program's file: its schema where it has one, and else its values and comments.
@MainActor
package final class FileForm {
  package let format: ConfigFormat
  package let masksSecrets: Bool

  /// What the file holds, with the edits that are not saved yet.
  package let values: Observable<ConfigValue> = Observable(.emptyTable)

  /// The file as it was last read or saved.
  package var document: ConfigDocument? {
    didSet { knownCommentary = nil }
  }

  /// Stores edits, or tells the user why not.
  package var apply: ([ConfigEdit]) -> Void = { _ in }

  /// Called when the form has to be made anew although no value has changed.
  package var onChange: () -> Void = {}

  let shapes: ShapeCatalog
  private var knownCommentary: Commentary?
  private var knownRoot: FileSetting?

  package init(format: ConfigFormat, schema: SchemaLibrary?, masksSecrets: Bool) {
    self.format = format
    self.masksSecrets = masksSecrets
    shapes = ShapeCatalog(library: schema)
  }

  package var hasSchema: Bool { shapes.library != nil }

  var commentary: Commentary? {
    if knownCommentary == nil { knownCommentary = document.map(Commentary.init) }
    return knownCommentary
  }

  var root: FileSetting {
    let root = knownRoot?.refreshed() ?? FileSetting(rootOf: self)
    knownRoot = root
    return root
  }

  /// The setting for a path, whether or not the file has it. Nil if something on the way cannot hold it.
  package func setting(at path: ConfigPath) -> FileSetting? {
    path.steps.reduce(root) { parent, step in parent?.holding(step)?.child(step) }
  }

  /// The form for the present values. It has the settings of the last one, as far as they still suit.
  package func makeForm() -> Form {
    Form(pages: { [weak self] in self.map { Layout.pages(of: $0.root) } ?? [] }())
  }

  /// Ends the rows of each list that another program has changed, because their indexes may now mean other items.
  package func forgetItems(changedSince old: ConfigValue) {
    for edit in ConfigValue.edits(from: old, to: values.value) {
      guard let depth = edit.path.steps.firstIndex(where: { $0.index != nil }) else { continue }
      edit.path.steps[..<depth].reduce(knownRoot) { $0?.children[$1] }?.discardChildren()
    }
  }

  /// Lets go of what was worked out from the values that differ from `old`, or without it from the whole file.
  package func forgetTexts(changedSince old: ConfigValue?) {
    for key in old.map({ ConfigValue.edits(from: $0, to: values.value).map(\.path) }) ?? [.root] {
      key.steps.prefix { $0.index == nil }.reduce(knownRoot) { $0?.children[$1] }?.forgetSearchText()
    }
  }

  func replaceRoot(by setting: FileSetting) {
    knownRoot = setting
  }

  /// What the schema has against the values, or with `focus` against all that a change there has a bearing on.
  package func check(_ values: ConfigValue, focus: ConfigPath? = nil) -> Validator.Report {
    guard let library = shapes.library else { return Validator.Report() }
    var report = Validator.check(
      format.isTextual ? shapes.typed(values, as: shapes.root) : values, in: library, focus: focus)
    // Editors ask for this key, and few schemas think of it.
    report.violations.removeAll { $0.kind == .unknownKey && $0.path.steps == [.key("$schema")] }
    return report
  }

  /// What the schema requires and the values lack, unless `old` lacked it too.
  package func missing(since old: ConfigValue) -> ValueProblem? {
    var known = check(old).violations.filter { $0.kind == .missing }.map { $0.signature(in: old) }
    return check(values.value).violations.first { violation in
      violation.kind == .missing
        && known.firstIndex(of: violation.signature(in: values.value)).map { known.remove(at: $0) } == nil
    }.map { ValueProblem(at: $0.path, $0.advice) }
  }

  /// Why the schema refuses edits. What was wrong before is no reason, and neither is a key that is still missing from a
  /// table that the edits begin. With `isStart`, that also holds inside the values that they set.
  package func objection(to edits: [ConfigEdit], isStart: Bool = false) -> ValueProblem? {
    guard let last = edits.last else { return nil }
    let before = values.value
    var after = before
    do {
      for edit in edits { try after.apply(edit) }
    } catch {
      return ValueProblem(at: last.path, error.message.prefix(1).uppercased() + error.message.dropFirst())
    }
    var focus = last.path.parent
    if case .set = last { focus = last.path }
    while !edits.allSatisfy({ $0.path.starts(with: focus) }) { focus = focus.parent }
    let found = check(after, focus: focus).violations
    guard !found.isEmpty else { return nil }
    let known = Set(check(before, focus: focus).violations.map { $0.signature(in: before) })
    return found.first { violation in
      let holder = after[violation.path] == nil ? violation.path.parent : violation.path
      let isInside = violation.path.starts(with: last.path)
      let isUnfinished = violation.kind == .missing && (isInside ? isStart : before[holder] == nil)
      return !isUnfinished && !known.contains(violation.signature(in: after))
    }.map { ValueProblem(at: $0.path, $0.advice) }
  }
}

extension Violation {
  /// The same for a fault that has only moved to another index of its list.
  fileprivate func signature(in values: ConfigValue) -> [ConfigValue] {
    let value = values[path].flatMap { $0.isScalar && kind != .unknownKey ? $0 : nil }
    return [.string(advice), value ?? .null] + path.steps.map { .string($0.key ?? "") }
  }
}
