import Glibc
import KnobsDocument
import KnobsGLib

/// The versions of one file, wherever they are kept.
package protocol Versions: Sendable {
  /// Oldest first.
  var numbers: [Int] { get }

  /// What is known about a version, without reading its bytes.
  func version(_ number: Int) throws(StoreError) -> History.Version
  func read(_ number: Int) throws(StoreError) -> (version: History.Version, bytes: [UInt8])

  /// The version to offer if a save in place was cut off and left `present` neither old nor new.
  func interruptedVersion(of present: [UInt8]) -> Int?

  /// Forgets that a save in place was under way.
  func endOverwriting()
}

/// The versions of one file, in a folder that only the user can read.
///
/// A version is a file `NUMBER.version`: a line of JSON about it, and then the bytes that the config file had.
package struct History: Versions {
  package struct Version: Equatable, Codable, Sendable {
    /// Counted from 1, the version first seen. A number is never used again for another version.
    package let number: Int

    /// Seconds since 1970.
    package var time: Int

    /// Nil for a change that was made outside Knobs.
    package var author: String?
    package var keys: [String]

    /// The number of the version that this one brought back.
    package var restored: Int?
  }

  private static let formatVersion: ConfigValue = .integer(1)
  private static let suffix: String = ".version"

  private let target: String
  private let folder: String

  package init(of file: ConfigFile) {
    target = file.realPath
    folder = StateFolder.path + "/history/" + target.digest
  }

  package var numbers: [Int] {
    let names = Folders.names(in: folder).filter { $0.hasSuffix(Self.suffix) }
    return names.compactMap { Int32($0.dropLast(Self.suffix.count)) }.map(Int.init).sorted()
  }

  package func version(_ number: Int) throws(StoreError) -> Version {
    try version(number, from: firstLine(of: number), size: nil)
  }

  /// Whether the file was closed to others when its latest version was kept.
  var wasPrivate: Bool {
    guard let latest = numbers.last else { return false }
    let about = try? ConfigValue(json: String(decoding: firstLine(of: latest), as: UTF8.self))
    return about?.table?["private"] == .bool(true)
  }

  private func firstLine(of number: Int) -> ArraySlice<UInt8> {
    let descriptor = open(path(of: number), O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    defer { close(descriptor) }
    var start = [UInt8](repeating: 0, count: 1 << 17)
    let count = Glibc.read(descriptor, &start, start.count)
    return start.prefix(max(0, count)).prefix { $0 != 0x0A }
  }

  package func read(_ number: Int) throws(StoreError) -> (version: Version, bytes: [UInt8]) {
    guard var bytes = try ConfigFile(path(of: number)).read(allowance: 1 << 20) else {
      throw StoreError(.noSuchVersion(number, latest: numbers.last), file: target)
    }
    let line = Array(bytes.prefix { $0 != 0x0A })
    bytes.removeFirst(min(line.count + 1, bytes.count))
    return (try version(number, from: line[...], size: bytes.count), bytes)
  }

  private func version(_ number: Int, from line: ArraySlice<UInt8>, size: Int?) throws(StoreError) -> Version {
    let json = try? ConfigValue(json: String(decoding: line, as: UTF8.self))
    let about = json?.table ?? ConfigTable()
    let isWhole = size.map { about["size"] == .integer($0) } ?? true
    guard about["format"] == Self.formatVersion, isWhole else {
      throw StoreError(.damagedVersion, file: path(of: number))
    }
    return Version(
      number: number,
      time: about["time"]?.number?.exactly() ?? 0,
      author: about["author"]?.string,
      keys: about["keys"]?.list?.compactMap(\.string) ?? [],
      restored: about["restored"]?.number?.exactly())
  }

  /// Stores a version durably, in place of any with its number.
  func write(_ version: Version, bytes: [UInt8]) throws(SystemError) {
    var status = stat()
    let isPrivate = stat(target, &status) == 0 && status.st_mode & S_IROTH == 0
    let fields: [(String, ConfigValue?)] = [
      ("format", Self.formatVersion),
      ("file", .string(target)),
      ("size", .integer(bytes.count)),
      ("time", .integer(version.time)),
      ("author", version.author.map { .string($0) }),
      ("keys", .list(version.keys.map { .string($0) })),
      ("restored", version.restored.map { .integer($0) }),
      ("private", isPrivate ? .bool(true) : nil),
    ]
    let about = ConfigValue.table(ConfigTable(omittingNil: fields))
    try store(Array("\(about)\n".utf8) + bytes, at: path(of: version.number))
  }

  /// Removes all but the first version and the `count` latest.
  func prune(keeping count: Int) {
    for number in numbers.dropFirst().dropLast(count) { remove(number) }
  }

  func remove(_ number: Int) {
    unlink(path(of: number))
  }

  /// Notes that the file is about to be overwritten in place with `new`, and which version has its present bytes.
  func beginOverwriting(version: Int, with new: [UInt8]) throws(SystemError) {
    try store(Array("\(version) \(new.digest)\n".utf8), at: markerPath)
  }

  package func endOverwriting() {
    unlink(markerPath)
  }

  package func interruptedVersion(of present: [UInt8]) -> Int? {
    let marker = (try? ConfigFile(markerPath).read()) ?? []
    let fields = String(decoding: marker, as: UTF8.self).split(whereSeparator: \.isWhitespace)
    guard fields.count == 2, fields[1] != present.digest else { return nil }
    guard let number = Int(fields[0]), let old = try? read(number) else { return nil }
    return old.bytes == present ? nil : number
  }

  private var markerPath: String { folder + "/overwriting" }

  private func path(of number: Int) -> String { "\(folder)/\(number)\(Self.suffix)" }

  private func store(_ bytes: [UInt8], at path: String) throws(SystemError) {
    if !fileExists(at: folder) {
      guard Folders.make(folder) else { throw SystemError() }
      for parent in [folder.folder, StateFolder.path, Folders.state] { try? syncFolder(parent) }
    }
    try FileReplacement(of: path).create(bytes, mode: 0o600)
    try syncFolder(folder)
  }
}
