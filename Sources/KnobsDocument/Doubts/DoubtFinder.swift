import KnobsGLib

/// Finds the reason, if there is one, to think that the file's program would not have what some edits mean.
///
/// The document makes such edits all the same, since the user may overrule a doubt.
package struct DoubtFinder {
  private static let keepOut: PCREPattern = #"""
    (?ix) \b(?:do\s*n[o']t|never|should\s+not)\s+(?:be\s+)?(?:manually\s+|hand-)?(?:edit|modif|change)
      (?!\w*\s+(?:anything\s+)?(?:below|above|unless|the\s+(?:next|following|line|section)))
      | \b(?:changes|edits|modifications)\b.*\bwill\s+be\s+(?:lost|overwritten) | ^ansible\s+managed
    """#
  private static let generated: PCREPattern = #"(?i)generated|managed|overwritten|automatic|(?:written|created) by"#

  private let document: ConfigDocument
  private let hints: KeyHints

  package init(in document: ConfigDocument, hints: KeyHints = KeyHints()) {
    self.document = document
    self.hints = hints
  }

  /// The comment with which a file begins that another program writes anew.
  package var generatorNotice: String? {
    let comments = document.leadingComments.prefix(12)
    guard comments.contains(where: Self.generated.isFound) else { return nil }
    return comments.first(where: Self.keepOut.isFound).map { $0.shortened(to: 160) }
  }

  package func doubt(about edits: [ConfigEdit]) -> DocumentError? {
    let changes = edits.flatMap(changes)
    if !changes.isEmpty, let notice = generatorNotice {
      return DocumentError(.doubt(.generated(notice: SecretMasker.byNames.masking(prose: notice))), at: .start)
    }
    return changes.firstNonNil { change in
      document.syntax.doubt(about: change).map { change.site.refusal(.doubt($0)).about(change.edit.path) }
    }
  }

  /// None for an edit that changes nothing, or that the format refuses anyway.
  private func changes(in directed: ConfigEdit) -> [ProposedChange] {
    let (edit, options) = (directed.withoutOptions, directed.options)
    var parts = [edit]
    if case .set(let path, let given) = edit {
      guard let new = try? document.stored(given, at: path) else { return [] }
      guard new != document.value[path] || options?.placement != nil else { return [] }
      // A list that is set as a whole stays one edit, since that may be the very doubt.
      let old = document.value[path]
      parts = old?.table == nil ? [.set(path, new)] : ConfigValue.edits(from: old, to: new, at: path)
    } else if case .insert(let path, let given) = edit {
      parts = (try? document.syntax.stored(given, over: nil)).map { [.insert(path, $0)] } ?? []
    } else if document.value[edit.path] == nil {
      return []
    }
    return parts.map {
      ProposedChange(edit: $0, site: document.site(along: $0.path), hints: hints, expansion: options?.expansion)
    }
  }
}
