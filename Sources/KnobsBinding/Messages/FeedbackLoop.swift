/// Observers that kept writing to each other and were cut off.
public struct FeedbackLoop: Error, CustomStringConvertible {
  let rounds: Int

  /// Receives each loop that is cut off. It prints the description, or under an `Application` logs a GLib warning.
  @MainActor public static var report: @MainActor (FeedbackLoop) -> Void = { log($0.description) }

  @MainActor package static var log: @MainActor (String) -> Void = { print($0) }

  /// What happened, for a log.
  public var description: String {
    "Observers were still changing each other's values after \(rounds) rounds and were cut off. "
      + "To keep two values in step, link them with <->."
  }
}
