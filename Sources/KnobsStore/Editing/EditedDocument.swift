import KnobsDocument

/// One version of the file. Unlike a document it is cheap to keep, as each undo step does.
struct DocumentSnapshot: Sendable {
  let bytes: [UInt8]
  let values: ConfigValue

  static let empty: DocumentSnapshot = DocumentSnapshot(bytes: [], values: .emptyTable)
}

/// One change, as the file before and after it.
struct EditStep: Sendable {
  let before: DocumentSnapshot
  let after: DocumentSnapshot

  /// How many steps like this one may be kept, since each holds a copy of the file.
  var countLimit: Int { max(10, (32 << 20) / (after.bytes.count + 1024)) }

  /// The exact bytes from before the step if nothing else has happened since, and otherwise a merge.
  func takenBack(from current: EditedDocument) -> (edited: EditedDocument, conflicts: [Conflict]) {
    // A line that comes back was in its place before any that has been added there since.
    current.replaying(from: after, to: before, tie: .goFirst)
  }
}

/// The file as the user has it, with every edit spliced in.
struct EditedDocument {
  let document: ConfigDocument
  let snapshot: DocumentSnapshot
  /// Set for the file of a struct.
  var layout: StructLayout?

  /// `expected` values are kept if they are right, because they share their storage with the undo steps.
  init(_ document: ConfigDocument, expecting expected: ConfigValue? = nil, layout: StructLayout? = nil) {
    self.layout = layout
    self.document = document
    let values = expected == document.value ? expected : nil
    snapshot = DocumentSnapshot(bytes: document.bytes, values: values ?? document.value)
  }

  var bytes: [UInt8] { snapshot.bytes }
  var values: ConfigValue { snapshot.values }

  /// The document with all of the edits made, or the reason why one of them cannot be.
  func applying(_ edits: [ConfigEdit]) throws(DocumentError) -> EditedDocument {
    // These values are not kept while the text is scanned again: for a file of one huge table they are a third copy.
    guard try values(after: edits) != values || edits.contains(where: \.isDirected) else { return self }
    var changed = document
    try changed.apply(edits)
    return EditedDocument(changed, expecting: try values(after: edits), layout: layout)
  }

  private func values(after edits: [ConfigEdit]) throws(DocumentError) -> ConfigValue {
    do {
      return try values.applying(edits)
    } catch {
      let path = edits.first?.path ?? .root
      throw error.located(at: document.location(of: path)).about(path)
    }
  }

  /// The edits that give some keys the values that they have in `other`.
  func edits(toHave other: ConfigValue, at keys: [ConfigPath]) -> [ConfigEdit] {
    let outermost = keys.filter { key in !keys.contains { $0 != key && key.starts(with: $0) } }
    return outermost.flatMap { ConfigValue.edits(from: values[$0], to: other[$0], at: $0) }
  }

  /// The document that a snapshot was taken of.
  func returning(to snapshot: DocumentSnapshot) -> EditedDocument {
    guard snapshot.bytes != bytes else { return self }
    let earlier = try? ConfigDocument(bytes: snapshot.bytes, format: document.format)
    return earlier.map { EditedDocument($0, expecting: snapshot.values, layout: layout) } ?? self
  }

  /// This document with the changes from `base` to `changed` made on it too, but for those that collide with its own.
  ///
  /// The values decide what the result must be. If carrying the changed text over gives just that, it is taken, since
  /// it keeps each line's place, spelling and comment. Otherwise the values are written anew.
  func replaying(from base: DocumentSnapshot, to changed: DocumentSnapshot, tie: TextMerge.Tie) -> (
    edited: EditedDocument, conflicts: [Conflict]
  ) {
    guard bytes != base.bytes else { return (returning(to: changed), []) }
    let merge = ValueMerge(
      base: base.values, mine: changed.values, theirs: values, layout: layout, isUndo: tie == .goFirst)
    guard !merge.edits.isEmpty else { return (self, merge.conflicts) }
    if let expected = try? values.applying(merge.edits),
      let merged = TextMerge(from: base.bytes, to: changed.bytes)?.applied(to: document, tie: tie),
      merged.value == expected
    {
      return (EditedDocument(merged, expecting: expected, layout: layout), merge.conflicts)
    }
    var edited = self
    var conflicts = merge.conflicts
    for edit in merge.edits {
      do {
        edited = try edited.applying([edit])
      } catch {
        // The other side has rewritten the place in a way that cannot hold this edit, so the user must choose.
        conflicts.append(Conflict(path: edit.path, mine: changed.values[edit.path], theirs: values[edit.path]))
      }
    }
    return (edited, conflicts)
  }
}
