/// How a value is to be written, where that makes a difference to its reader.
package struct WriteOptions: Equatable, Sendable {
  /// Nil changes the key's own line, or adds one in the usual place.
  package var placement: LinePlacement?
  package var expansion: Expansion?

  package init(placement: LinePlacement? = nil, expansion: Expansion? = nil) {
    self.placement = placement
    self.expansion = expansion
  }
}

/// Where a new line goes in the order in which a file is read. Its section is opened again if that takes it.
package enum LinePlacement: Equatable, Sendable {
  case above(line: Int)
  case below(line: Int)
  case last
}

/// Whether variables, commands and `~` in a text are live.
package enum Expansion: Sendable {
  case literal, expanded
}
