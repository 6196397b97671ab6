import KnobsDocument

/// A line of roff that begins with a dot: its name and its arguments.
struct RoffRequest {
  let name: String
  /// All that follows the name.
  let rest: String

  init?(_ line: String) {
    guard line.utf8.first?.isOne(of: ".'") == true else { return nil }
    self.init(words: String(line.unicodeScalars.dropFirst()))
  }

  init(words: String) {
    let scalars = words.unicodeScalars.drop { $0 == " " || $0 == "\t" }
    let word = scalars.prefix { $0.value > 0x20 && $0 != "\\" }
    name = String(word)
    rest = String(scalars[word.endIndex...].drop { $0.value <= 0x20 })
  }

  /// Quotes keep an argument together, and two of them inside it stand for one.
  var arguments: [String] {
    var arguments: [String] = []
    var bytes = Array(rest.utf8)[...]
    while case let word = bytes.drop(while: \.isSpace), !word.isEmpty {
      if word.starts(with: #"\""#.utf8) { break }
      bytes = word
      arguments.append(String(decoding: Self.argument(from: &bytes), as: UTF8.self))
    }
    return arguments
  }

  private static func argument(from bytes: inout ArraySlice<UInt8>) -> [UInt8] {
    let quote = UInt8(ascii: "\"")
    let isQuoted = bytes.first == quote
    if isQuoted { bytes.removeFirst() }
    var argument: [UInt8] = []
    while let byte = bytes.popFirst() {
      if isQuoted, byte == quote {
        guard bytes.first == quote else { break }
        bytes.removeFirst()
      } else if !isQuoted, byte.isSpace {
        break
      }
      argument.append(byte)
      if byte == UInt8(ascii: "\\"), let next = bytes.popFirst() { argument.append(next) }
    }
    return argument
  }
}
