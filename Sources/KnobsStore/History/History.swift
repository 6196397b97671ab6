import Glibc
import KnobsDocument
import KnobsGLib

/// The versions of one file, wherever they are kept.
package protocol VersionHistory: Sendable {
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
/// A version is a ``StoredRecord`` named `NUMBER.version`, with the bytes that the config file had.
package struct History: VersionHistory {
  /// What the user has said of how to read a file, on which it depends what is a secret in it.
  package struct Reader: Equatable, Codable, Sendable {
    package let format: String?
    package let schema: String?

    /// Nil if they have said nothing.
    package init?(format: String?, schema: String?) {
      guard format != nil || schema != nil else { return nil }
      (self.format, self.schema) = (format, schema)
    }
  }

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

    /// Whether there was no file.
    package var isAbsent: Bool = false
    var permissions: Permissions?

    /// What the versions of several files share that one plan has made.
    package var batch: String?

    /// Whether it is the text that a new file started as, before its first change.
    package var isTemplate: Bool = false
    var reader: Reader?

    package var isPrivate: Bool { permissions?.isPrivate == true }

    /// The widest mode of a file that gets this version's text.
    var modeLimit: mode_t { permissions?.modeLimit ?? Permissions.noLimit }
  }

  /// Format 1 has no checksum, and of the permissions only whether the file was closed to others.
  private struct Header: Codable {
    var format: Int = 2
    var file: String
    var size: Int
    var checksum: String?
    var time: Int
    var author: String?
    var keys: [String]
    var restored: Int?
    var absent: Bool?
    var permissions: Permissions?
    var `private`: Bool?
    var batch: String?
    var template: Bool?
    var reader: Reader?

    func vouches(for bytes: [UInt8]) -> Bool {
      size == bytes.count && (format == 1 || checksum == bytes.digest)
    }
  }

  private static let suffix: String = ".version"

  /// The identity of the source.
  package let target: String
  private let folder: String

  package init(of identity: String) {
    target = identity
    folder = Self.allFolders + "/" + target.digest
  }

  /// Those of all sources that have one.
  package static var all: [History] {
    Folders.names(in: allFolders).compactMap { name in
      let folder = allFolders + "/" + name
      let versions = Folders.names(in: folder) { $0.hasSuffix(suffix) }
      return versions.firstNonNil { header(at: folder + "/" + $0) }.map { History(of: $0.file) }
    }
  }

  private static var allFolders: String { StateFolder.path + "/history" }

  package var numbers: [Int] {
    let names = Folders.names(in: folder).filter { $0.hasSuffix(Self.suffix) }
    return names.compactMap { Int32($0.dropLast(Self.suffix.count)) }.map(Int.init).sorted()
  }

  package func version(_ number: Int) throws(StoreError) -> Version {
    try version(number, from: Self.header(at: path(of: number)))
  }

  /// Nanoseconds since 1970, which put the versions of one second in order.
  package func moment(of number: Int) -> Int {
    var status = stat()
    guard stat(path(of: number), &status) == 0 else { return 0 }
    return status.st_mtim.tv_sec &* 1_000_000_000 &+ status.st_mtim.tv_nsec
  }

  private static func header(at path: String) -> Header? {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    defer { close(descriptor) }
    let start = [UInt8](unsafeUninitializedCapacity: 1 << 17) { buffer, count in
      count = max(0, Glibc.read(descriptor, buffer.baseAddress, buffer.count))
    }
    return StoredRecord<Header>(stored: Array(start.prefix { $0 != 0x0A }))?.header
  }

  /// The one that was last named.
  package var reader: Reader? { numbers.reversed().firstNonNil { (try? version($0))?.reader } }

  /// Those that the file had when it was last seen.
  var lastPermissions: Permissions? {
    numbers.reversed().lazy.compactMap { try? version($0) }.first { !$0.isAbsent }?.permissions
  }

  package func read(_ number: Int) throws(StoreError) -> (version: Version, bytes: [UInt8]) {
    guard let stored = try ConfigFile(path(of: number)).read(allowance: 1 << 20) else {
      throw StoreError(.noSuchVersion(number, latest: numbers.last), file: target)
    }
    guard let record = StoredRecord<Header>(stored: stored), record.header.vouches(for: record.body) else {
      throw StoreError(.damagedVersion, file: path(of: number))
    }
    return (try version(number, from: record.header), record.body)
  }

  private func version(_ number: Int, from header: Header?) throws(StoreError) -> Version {
    guard let header, (1...2).contains(header.format) else { throw StoreError(.damagedVersion, file: path(of: number)) }
    return Version(
      number: number, time: header.time, author: header.author, keys: header.keys, restored: header.restored,
      isAbsent: header.absent == true,
      permissions: header.private == true ? Permissions(mode: 0o600) : header.permissions, batch: header.batch,
      isTemplate: header.template == true, reader: header.reader)
  }

  /// Stores a version durably, in place of any with its number.
  func write(_ version: Version, bytes: [UInt8]) throws(SystemError) {
    let header = Header(
      file: target, size: bytes.count, checksum: bytes.digest, time: version.time, author: version.author,
      keys: version.keys, restored: version.restored, absent: version.isAbsent ? true : nil,
      permissions: version.permissions, batch: version.batch, template: version.isTemplate ? true : nil,
      reader: version.reader)
    try store(StoredRecord(header: header, body: bytes).stored, at: path(of: version.number))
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
    _ = try FileReplacement(of: path, modeLimit: Permissions.ownerOnly).create(bytes, like: nil) { true }
    try syncFolder(folder)
  }
}
