import KnobsDocument
import KnobsSchema

/// Keeps a store's form in step with another program's file.
@MainActor
package final class FileModel: StoreModel {
  package private(set) var source: FileForm
  package let loadsAfterEdit: Bool = true

  private weak var store: Store?
  private var problems: [ValueProblem] = []

  /// What the form and the problems were worked out for.
  private var settled: (values: ConfigValue, bytes: Int)?

  package init(store: Store, schema: SchemaLibrary?, masksSecrets: Bool) {
    self.store = store
    source = FileForm(format: store.sync.format, schema: schema, masksSecrets: masksSecrets)
    connect()
  }

  /// Starts over with another schema, or with secrets shown or hidden.
  package func use(schema: SchemaLibrary?, masksSecrets: Bool) {
    store?.endGestures()
    source = FileForm(format: source.format, schema: schema, masksSecrets: masksSecrets)
    settled = nil
    connect()
    store?.publish()
  }

  package var unfinished: ValueProblem? {
    problems.isEmpty ? nil : source.missing(since: store?.sync.document?.value ?? .emptyTable)
  }

  package func reportChanges() {}

  package func hidesValue(at path: ConfigPath) -> Bool { source.hidesValue(at: path) }

  package func load(_ file: ConfigValue) -> [ValueProblem] {
    guard let store else { return [] }
    let before = source.values.value
    source.values <~ file
    let isNewText = settled?.bytes != store.sync.documentRevision
    if isNewText, settled != nil { source.forgetItems(changedSince: before) }
    // Between keystrokes only the value in hand can have changed, and it was checked before it was taken.
    if store.isMidEdit, !isNewText {
      return problems.filter { $0.path.isRoot || file[$0.path] == (settled?.values ?? before)[$0.path] }
    }
    guard isNewText || settled?.values != file else { return problems }
    if isNewText { source.document = store.sync.document }
    if settled?.values != file { problems = source.check(file).violations.map { ValueProblem(at: $0.path, $0.advice) } }
    // Another program may have changed comments too.
    source.forgetTexts(changedSince: isNewText && before != file ? nil : settled?.values)
    settled = (file, store.sync.documentRevision)
    store.forms <~ source.makeForm()
    return problems
  }

  private func connect() {
    source.onChange = { [weak self] in
      if let self { store?.forms.value = source.makeForm() }
    }
    source.apply = { [weak store] edits in
      do throws(StoreError) {
        try store?.apply(edits)
      } catch {
        store?.refuse(error)
      }
    }
  }
}
