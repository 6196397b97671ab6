import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// A running process of this user's, even if that is root and could signal any.
struct OwnProcess {
  let id: pid_t
  /// That of the file which it runs.
  let name: String
  private let caughtSignals: UInt64
  private let blockedSignals: UInt64

  static var allIDs: [pid_t] { Folders.names(in: "/proc").compactMap { pid_t($0) } }

  static func id(inFile path: String) -> [pid_t] {
    let text = path.expandingVariables.flatMap(text(of:))
    return text?.lines.prefix(1).compactMap { pid_t($0) } ?? []
  }

  init?(id: pid_t) {
    guard id > 0, let status = Self.text(of: "/proc/\(id)/status")?.lines else { return nil }
    func field(_ name: String) -> String {
      let line = status.first { $0.hasPrefix(name + ":\t") }
      return line?.split(separator: "\t").dropFirst().first.map(String.init) ?? ""
    }
    guard field("Uid") == "\(getuid())" else { return nil }
    self.id = id
    // The kernel keeps 15 bytes of a name.
    let short = field("Name")
    let full = destination(ofLink: "/proc/\(id)/exe")?.fileName ?? short
    name = short.utf8.count == 15 && full.hasPrefix(short) ? full : short
    caughtSignals = UInt64(field("SigCgt"), radix: 16) ?? 0
    blockedSignals = UInt64(field("SigBlk"), radix: 16) ?? 0
  }

  /// A process that neither handles a signal nor holds it back for a loop of its own would die of it.
  func catches(_ signal: Int32) -> Bool {
    (caughtSignals | blockedSignals) >> UInt64(signal - 1) & 1 == 1
  }

  private static func text(of path: String) -> String? {
    (try? ConfigFile(path).read()).map { String(decoding: $0, as: UTF8.self) }
  }
}
