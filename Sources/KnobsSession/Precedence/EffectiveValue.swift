import KnobsDocument
import KnobsPrograms
import KnobsStore

/// The value that a program has for a key, and where that comes from.
package struct EffectiveValue {
  package enum Origin: Equatable {
    /// The key's own line.
    case file
    /// The last of the lines that count.
    case line(FileLine)
    case byDefault
  }

  /// Nil if it is not known.
  package let value: ConfigValue?
  package let origin: Origin
  /// The first that takes its place at times.
  package let conditionalLine: FileLine?

  /// Only a default that the program itself has told counts, and not what a manual's prose or a comment seems to say.
  @MainActor
  package init(of key: ConfigPath, in source: ConfigSource, by resolver: Resolver?, described: () -> (any Setting)?) {
    let resolution = resolver?.resolve(key.lastIndex == nil ? key : key.parent)
    conditionalLine = resolution?.conditional.first?.place
    guard let resolution, let winner = resolution.winners.last else {
      let own = resolution?.displacedLine == nil ? source.store.model?.value(at: key) : nil
      value = own ?? Self.reportedDefault(of: described())
      origin = own != nil && source.store.state.value.values[key] != nil ? .file : .byDefault
      return
    }
    switch resolution.outcome {
    case .value(let found):
      let item = key.lastIndex.map { (found.list ?? [found]).dropFirst($0).first }
      (value, origin) = (item ?? found, .line(winner.place))
    case .unknown: (value, origin) = (nil, .line(winner.place))
    case .unset: (value, origin) = (winner.isRival ? nil : Self.reportedDefault(of: described()), .byDefault)
    }
  }

  @MainActor
  private static func reportedDefault(of setting: (any Setting)?) -> ConfigValue? {
    setting?.description.fallback?.authority == .reported ? setting?.description.defaultValue : nil
  }
}
