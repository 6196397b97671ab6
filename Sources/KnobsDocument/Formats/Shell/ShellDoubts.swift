/// Why a shell might not take an edit as it is meant.
struct ShellDoubts {
  let syntax: ShellSyntax
  let change: ProposedChange

  var first: Doubt? { removalOfLines ?? possibleExpansion }

  private var removalOfLines: Doubt? {
    guard case .remove(let path) = change.edit, change.site.node.isList, !change.site.node.isArray else {
      return change.removalOfBuiltUpVariable
    }
    return path.lastKey.map(Doubt.builtUp)
  }

  private var possibleExpansion: Doubt? {
    guard change.expansion == nil, !syntax.dialect.holdsFolders else { return nil }
    let texts = change.newTexts.filter { $0.holds(anyOf: "$`~") }
    guard !texts.isEmpty else { return nil }
    let old = oldSpelling
    // A line that is commented out is turned on as it stands, and the items of an array that stay are left alone.
    let known = ShellWordScanner.words(in: old).map(\.text)
    let model = change.newValue?.list == nil ? old : ""
    return texts.contains { !known.contains($0) && ShellQuoting.isAmbiguous($0, replacing: model) }
      ? .mayBeExpanded : nil
  }

  private var oldSpelling: String {
    if let old = change.oldSpelling { return old }
    guard !change.site.node.isArray, change.edit.path.keys.count == 1, let key = change.edit.path.keys.last else {
      return ""
    }
    return syntax.model(for: key, in: change.site).flatMap(ShellWriter.parts)?.value ?? ""
  }
}
