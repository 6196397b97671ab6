/// Finds the line for a new variable: the end, where no other line can override it, unless something above needs it.
struct ShellPlacement {
  let scanner: ShellScanner
  let dialect: ShellDialect

  private var text: SourceText { scanner.text }

  func place(ofNew key: String) -> Int {
    let wanted = placeAboveUse(of: key) ?? placeAboveCommands ?? text.count
    guard let last = scanner.settings.last(where: { $0.command.upperBound <= wanted })?.command else { return wanted }
    // An assignment resets the status of the command before it.
    let places = [wanted, text.nextLine(after: last.upperBound), text.lineStart(at: last.lowerBound)]
    return places.first { !readsStatus(after: $0) } ?? wanted
  }

  /// The start of the first line after the statement that has a command.
  func place(below command: Int) -> Int {
    let end = scanner.enclosed.first { $0.contains(command) }?.upperBound
    return text.nextLine(after: end ?? scanner.effects.end(ofCommandAt: command))
  }

  private func placeAboveUse(of key: String) -> Int? {
    guard let use = text.firstUsesOfVariables[key] else { return nil }
    let line = text.lineStart(at: use)
    let before = scanner.settings.last { $0.command.upperBound < line }
    return before.map { text.skippingEndOfManagedBlock(at: text.nextLine(after: $0.command.upperBound)) }
  }

  /// A script's variables are for its own commands. Elsewhere only a command that may not return needs them above it.
  private var placeAboveCommands: Int? {
    let isScript = dialect.startsSession || text.has("#!", at: 0)
    let handover = isScript ? scanner.firstCommand : scanner.firstHandover
    guard let command = handover ?? scanner.exit.map(text.lineStart) else { return nil }
    // A comment stays with the command below it, but the file's own stay at its top.
    let comments = text.startOfComments(above: command, marks: ["#"])
    return comments == 0 ? command : text.skippingEndOfManagedBlock(at: comments)
  }

  private func readsStatus(after offset: Int) -> Bool {
    let start = text.skippingSpaceAndComments(from: offset)
    return ["$?", "PIPESTATUS"].contains(where: text.string(start..<text.lineEnd(at: start)).holds(bytesOf:))
  }
}
