import KnobsDocument
import KnobsPrograms
import KnobsStore

/// Stands between a file's model and the stores, and takes each edit to the line, and the file, where it has its effect.
@MainActor
final class EditRouting: Precedence {
  let tracker: PrecedenceTracker
  private weak var store: Store?
  /// A keystroke is doubted, validated and applied, and its route found only once.
  private var last: (edit: ConfigEdit, view: SettingsInForce, route: Route)?
  /// By real path and line, each with the value that the edit has left there. It lapses when the line has another.
  private var claims: [String: [ConfigPath: (claim: Claim, value: ConfigValue?)]] = [:]

  init(tracker: PrecedenceTracker, store: Store) {
    self.tracker = tracker
    self.store = store
  }

  func valueInForce(at key: ConfigPath) -> ValueInForce? {
    tracker.isResolving(key) ? tracker.current?.value(at: key) : nil
  }

  func keys(addedTo table: ConfigPath) -> [String] {
    tracker.isResolving(.root) ? tracker.current?.keys(addedTo: table) ?? [] : []
  }

  func plainKey(for key: String) -> String? { tracker.files.plainKey(for: key) }

  func doubt(about edits: [ConfigEdit], hints: KeyHints) -> DocumentError? {
    let route = route(edits)
    let own = route.parts.firstNonNil { part in
      let document = tracker.current?.router.document(of: part.file) ?? store?.document
      return document.flatMap { DoubtFinder(in: $0, hints: hints).doubt(about: part.edits) }
    }
    return own ?? route.objection.map { DocumentError(doubt: $0, about: edits.last?.path ?? .root) }
  }

  /// A command removes a key from all files in reach, and a row only the line that it shows.
  func route(_ edits: [ConfigEdit]) -> Route {
    guard edits.count == 1, let edit = edits.first, tracker.isResolving(edit.path), let view = tracker.current else {
      return Route(edits, in: tracker.files)
    }
    if let last, last.edit == edit, last.view === view { return last.route }
    let route = view.router.route(edit, everywhere: !tracker.isFollowing)
    last = (edit, view, route)
    return route
  }

  /// Has each plan of a store ask the resolver about its new text, for as long as the claim's line has this value.
  func expect(_ claim: Claim, of target: Store, having value: ConfigValue?) {
    claims[claim.realPath, default: [:]][claim.line] = (claim, value)
    target.claimCheck = { [weak self] document, saved in
      self?.refusals(to: document, of: claim.realPath, saved: saved) ?? []
    }
  }

  func forgetClaims() {
    claims = [:]
  }

  private func refusals(to document: ConfigDocument, of realPath: String, saved: ConfigValue) -> [CheckRefusal] {
    let values = document.value
    claims[realPath] = claims[realPath]?.filter { line, known in
      known.value == nil || (values[line] == known.value && saved[line] != known.value)
    }
    let standing = (claims[realPath] ?? [:]).values.map(\.claim)
    guard let first = standing.first else { return [] }
    if tracker.isFollowing { tracker.files.forget() }
    let documents = tracker.documents.merging([realPath: document]) { $1 }
    let resolver = tracker.files.resolver(about: standing.count == 1 ? first.key : nil, edited: documents)
    return standing.compactMap { claim in
      claim.objection(in: resolver).map { CheckRefusal(doubt: $0, about: claim.line, in: values) }
    }
  }
}

extension EditRouting: EditTarget {
  func validate(_ edits: [ConfigEdit]) throws(DocumentError) {
    for part in route(edits).parts { try target(of: part)?.validate(part.edits) }
  }

  func apply(_ edits: [ConfigEdit], in context: EditContext) throws(DocumentError) {
    let route = route(edits)
    for part in route.parts {
      guard let target = try target(of: part) else { continue }
      try target.apply(part.edits, in: context)
      if let claim = route.claim, let value = target.state.value.values[claim.line] {
        expect(claim, of: target, having: value)
      }
    }
  }

  /// Makes an edit in one of the program's other files, as it is.
  func apply(_ edit: ConfigEdit, to file: FileReading, in context: EditContext) throws(DocumentError) {
    let part = Route.Part(file: file, edits: [edit])
    guard let target = try target(of: part) else { return }
    if !context.overrulesChecks, let doubt = DoubtFinder(in: target.document).doubt(about: [edit]) { throw doubt }
    try target.apply([edit], in: context)
  }

  func report(_ refusal: Refusal) { store?.report(refusal) }
  func endGestures() { store?.endGestures() }
  func renewForm() { store?.renewForm() }

  private func target(of part: Route.Part) throws(DocumentError) -> Store? {
    do {
      return try tracker.store(of: part.file)
    } catch {
      throw DocumentError(doubt: .mayLose(toFile: part.file.path), about: part.edits.last?.path ?? .root)
    }
  }
}
