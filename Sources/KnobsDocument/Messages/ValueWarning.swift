import KnobsText

/// Why a value that has been written may not be what its program reads.
package enum ValueWarning: Message {
  case notInManual(String, nearest: String?)
  case valueNotInManual(String, nearest: String)

  package var text: String {
    switch self {
    case .notInManual(let key, nil):
      tr("the manual has no setting \(key)")
    case .notInManual(let key, let nearest?):
      tr("the manual has no setting \(key); did you mean \(nearest)?")
    case .valueNotInManual(let value, let nearest):
      tr("the manual has no value \(value) for this; did you mean \(nearest)?")
    }
  }
}
