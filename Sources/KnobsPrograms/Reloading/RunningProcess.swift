import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// A process, as /proc tells of it.
struct RunningProcess {
  let id: pid_t
  /// Whether it is this user's, even if that is root and could signal any.
  let isOwn: Bool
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
    guard !field("State").hasPrefix("Z") else { return nil }
    isOwn = field("Uid") == "\(getuid())"
    self.id = id
    // The kernel keeps 15 bytes of a name.
    let short = field("Name")
    let full = destination(ofLink: "/proc/\(id)/exe")?.fileName ?? short
    name = short.utf8.count == 15 && full.hasPrefix(short) ? full : short
    caughtSignals = UInt64(field("SigCgt"), radix: 16) ?? 0
    blockedSignals = UInt64(field("SigBlk"), radix: 16) ?? 0
  }

  /// Its arguments with blanks between them, or the title that it has given itself.
  var commandLine: String { words(in: "cmdline")?.joined(separator: " ") ?? "" }

  var workingFolder: String { destination(ofLink: "/proc/\(id)/cwd") ?? "/" }

  /// Those that it was started with. Nil if they are closed to this user.
  var variables: [String: String]? {
    let pairs = words(in: "environ")?.map { word in
      let name = word.prefix { $0 != "=" }
      return (String(name), String(word.dropFirst(name.count + 1)))
    }
    return pairs.map { Dictionary($0) { first, _ in first } }
  }

  /// The addresses of the TCP sockets that other processes have bound to a port.
  func socketsOfOthers(on port: Int) -> [[UInt32]] {
    let own = Set(Folders.names(in: "/proc/\(id)/fd").compactMap { destination(ofLink: "/proc/\(id)/fd/" + $0) })
    let rows = ["tcp", "tcp6"].flatMap { Self.text(of: "/proc/\(id)/net/" + $0)?.lines ?? [] }
    return rows.compactMap { row in
      // The address, the state, of which 0A is listening, and the inode.
      let fields = row.split(separator: " ")
      guard fields.count > 9, fields[3] == "0A", !own.contains("socket:[\(fields[9])]") else { return nil }
      let local = fields[1].split(separator: ":")
      guard local.count == 2, Int(local[1], radix: 16) == port else { return nil }
      return stride(from: 0, to: local[0].count, by: 8).compactMap {
        UInt32(local[0].dropFirst($0).prefix(8), radix: 16)
      }
    }
  }

  /// A process that neither handles a signal nor holds it back for a loop of its own would die of it.
  func catches(_ signal: Int32) -> Bool {
    func has(_ signal: Int32, in mask: UInt64) -> Bool { mask >> UInt64(signal - 1) & 1 == 1 }
    // One that blocks even SIGSEGV has blocked all for a moment, as a shell does while it starts a command.
    return has(signal, in: caughtSignals) || (has(signal, in: blockedSignals) && !has(SIGSEGV, in: blockedSignals))
  }

  private func words(in name: String) -> [String]? {
    Self.text(of: "/proc/\(id)/" + name)?.split(separator: "\0").map(String.init)
  }

  private static func text(of path: String) -> String? {
    (try? ConfigFile(path).read()).map { String(decoding: $0, as: UTF8.self) }
  }
}
