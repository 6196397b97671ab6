import KnobsDocument

/// Remembers what a file's program has said about the changes that are to be saved, and what the user has answered.
struct SaveGuard {
  /// What another check has said no longer counts.
  var check: (any SaveCheck)? {
    didSet { (latest, raised) = (nil, []) }
  }
  /// How the last save was checked.
  private(set) var verdictOnSaved: Verdict?
  private var latest: SaveReview?
  private var raised: [Objection] = []
  private var overruled: [Objection] = []

  /// Those that are still about what the user has.
  func objections(to values: ConfigValue) -> [Objection] {
    raised.filter { values[$0.key] == $0.value }
  }

  /// The work of reviewing these changes, unless that is done or there is no check.
  func pendingReview(of staging: Staging) -> (@Sendable () -> SaveReview)? {
    guard let check, !staging.isEmpty, !hasReviewed(staging) else { return nil }
    let values = staging.result.values
    let keys = overruled.filter { values[$0.key] == $0.value }.map(\.key)
    return { [standing = objections(to: values)] in
      SaveReview(of: staging, by: check, overruled: keys, standing: standing)
    }
  }

  mutating func note(_ review: SaveReview) {
    latest = review
    raised = review.objections
  }

  /// The part of some reviewed changes that may be saved.
  func acceptedPart(of staging: Staging) -> Staging {
    guard let latest, hasReviewed(staging), !latest.objections.isEmpty else { return staging }
    return latest.accepted
  }

  /// Lets the next save have the change that an objection is about, and no other.
  mutating func overrule(_ objection: Objection) {
    overruled.append(objection)
    latest = nil
  }

  mutating func didSave(_ values: ConfigValue) {
    verdictOnSaved = latest?.verdict
    overruled.removeAll { values[$0.key] == $0.value }
    latest = nil
  }

  /// The next attempt asks again, since what the program missed may be there by then.
  mutating func forgetReview() {
    latest = nil
  }

  private func hasReviewed(_ staging: Staging) -> Bool {
    latest?.proposed.result.bytes == staging.result.bytes && latest?.proposed.base.bytes == staging.base.bytes
  }
}
