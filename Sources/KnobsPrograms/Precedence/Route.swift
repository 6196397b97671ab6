import KnobsDocument

/// Where an edit is made, so that the program has what it means.
package struct Route {
  package struct Part {
    package let file: FileReading
    package let edits: [ConfigEdit]

    package init(file: FileReading, edits: [ConfigEdit]) {
      (self.file, self.edits) = (file, edits)
    }
  }

  package var parts: [Part]
  /// Why it would not take effect. The parts are then what the user gets who overrules that.
  package var objection: Doubt?
  /// What must hold of the files once it is made.
  package var claim: Claim?
}

/// That one line gives a setting its value.
package struct Claim: Equatable {
  package let key: ConfigPath
  package let realPath: String
  /// The line's key, as its file has it.
  package let line: ConfigPath

  /// Nil if it holds. `asSaved` gives the place that a line has without the edit.
  package func objection(in resolver: Resolver, asSaved: (FileLine) -> FileLine = { $0 }) -> Doubt? {
    if let replacement = resolver.reading.replacement { return .neverRead(insteadOf: replacement) }
    let resolution = resolver.resolve(key)
    if resolver.rules.includes.isUnique, !resolution.isAdditive,
      let other = resolution.lines.first(where: { !isMine($0) })
    {
      return .mayStandOnce(asSaved(other.place).description)
    }
    guard let winner = resolution.winners.last(where: isMine) ?? resolution.winners.first else {
      return resolver.reading.assignments.first(where: isMine).map { .wouldBelongElsewhere($0.place.description) }
    }
    guard isMine(winner) else { return Self.loss(to: winner, at: asSaved(winner.place)) }
    // An edit reaches only the last of a key's lines, which a section before it may have taken over.
    let later = resolution.conditional.last { isMine($0) && $0.place.number > winner.place.number }
    if let later, later.assignment.source.path == winner.assignment.source.path {
      return .wouldBelongElsewhere(asSaved(later.place).description)
    }
    let mayShare = resolution.isAdditive && !resolver.rules.isReplaced(key)
    let others = resolution.contributors.filter { !isMine($0) }
    if let other = others.last, !mayShare { return Self.loss(to: other, at: asSaved(other.place)) }
    let unknown = resolution.isAdditive ? nil : resolver.unknownLines(beating: winner, for: key).first
    return unknown.map { .mayLose(toFile: $0.file.path) }
  }

  private func isMine(_ found: Resolution.Line) -> Bool { isMine(found.assignment) }

  private func isMine(_ assignment: Assignment) -> Bool {
    assignment.file.realPath == realPath && assignment.key == line && assignment.isValue
  }

  private static func loss(to winner: Resolution.Line, at line: FileLine) -> Doubt {
    let place = line.description
    return winner.isRival ? .excluded(by: winner.assignment.key.lastKey ?? "", at: place) : .wouldLose(to: place)
  }
}

extension Route {
  /// Edits that are made in the open file as they are.
  package init(_ edits: [ConfigEdit], in files: ProgramFiles) {
    self.init(parts: [Part(file: files.own, edits: edits)])
  }
}
