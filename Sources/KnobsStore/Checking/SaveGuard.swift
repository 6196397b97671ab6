import KnobsDescription
import KnobsDocument

/// Remembers what a file's program has said about the text that is to be saved.
struct SaveGuard {
  var check: (any SaveCheck)?
  /// How the last save was checked.
  private(set) var verdictOnSaved: Verdict?
  private var latest: (bytes: [UInt8], verdict: Verdict)?
  private var raised: [Objection] = []

  /// The check that has yet to see these bytes.
  func pendingCheck(of bytes: [UInt8]) -> (any SaveCheck)? {
    latest?.bytes == bytes ? nil : check
  }

  /// Those that are still about what the user has.
  func objections(to values: ConfigValue) -> [Objection] {
    raised.filter { values[$0.key] == $0.value }
  }

  mutating func note(_ verdict: Verdict, on bytes: [UInt8]) {
    latest = (bytes, verdict)
  }

  /// Whether the draft, which has been checked, may be saved. If not, each complaint is laid at a changed key.
  mutating func admits(_ draft: Draft, over saved: ConfigValue) -> Bool {
    raised = []
    guard let check, case .refused(let complaints)? = latest?.verdict else { return true }
    let changed = ConfigValue.changedKeys(from: saved, to: draft.values)
    let lines = draft.document.locations(of: changed).map(\.line)
    raised = complaints.map { complaint in
      let onLine = zip(changed, lines).first { $1 == complaint.line }?.0
      let named = changed.first { complaint.mentions($0.keys.last) || complaint.mentions(draft.values[$0]?.string) }
      let key = onLine ?? named ?? changed.first ?? .root
      return Objection(program: check.program, words: complaint.words, key: key, value: draft.values[key])
    }
    return false
  }

  mutating func didSave() {
    verdictOnSaved = check == nil ? nil : latest?.verdict
    latest = nil
  }

  /// The next attempt asks again, since what the program missed may be there by then.
  mutating func forgetVerdict() {
    latest = nil
  }
}

extension Complaint {
  fileprivate func mentions(_ text: String?) -> Bool {
    guard let text, text.count > 2 else { return false }
    return words.lowercased().firstRange(of: text.lowercased()) != nil
  }
}
