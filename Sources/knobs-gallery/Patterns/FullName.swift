import KnobsGtk

/// Three separate observables, any of which may be edited. Escape restores both names exactly, without splitting.
@MainActor
func fullName() -> Widget {
  let (first, last, full) = (Observable("Ada"), Observable("Lovelace"), Observable(""))
  full <-> combine(first, last).map(get: joinName, set: { $0 = splitName($1) })

  let (firstEntry, lastEntry, fullEntry) = (BoundEntry(), BoundEntry(), BoundEntry())
  firstEntry <-> first
  lastEntry <-> last
  fullEntry <-> full

  return page("Edit any of the three.", ["First name": firstEntry, "Last name": lastEntry, "Full name": fullEntry])
}

private func joinName(_ name: Pair<String, String>) -> String {
  [name.first, name.second].filter { !$0.isEmpty }.joined(separator: " ")
}

private func splitName(_ text: String) -> Pair<String, String> {
  let words = text.split(separator: " ")
  return Pair(words.prefix(1).joined(), words.dropFirst().joined(separator: " "))
}
