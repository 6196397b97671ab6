import CGLib

/// A regular expression that is run by GRegex, which gives up where Swift's would run for minutes.
///
/// A compiled GRegex never changes, so any thread may use it.
package final class PCREPattern: @unchecked Sendable, ExpressibleByStringLiteral {
  /// One place where the expression fits.
  package struct Match {
    package let bytes: Range<Int>
    fileprivate let groups: [String?]
    fileprivate let expression: PCREPattern

    /// What a group took, or with 0 the whole match. Empty if the group had no part in it.
    package subscript(group: Int) -> String {
      groups.indices.contains(group) ? groups[group] ?? "" : ""
    }

    package subscript(name: String) -> String { group(name) ?? "" }

    /// Nil if the group had no part in the match.
    package func group(_ name: String) -> String? {
      let number = Int(g_regex_get_string_number(expression.regex, name))
      return groups.indices.contains(number) ? groups[number] : nil
    }
  }

  /// From so many bytes on, finding all matches is worth compiling to machine code.
  private static let longSubject: Int = 16 << 10

  private let regex: OpaquePointer?

  /// Fails on an expression that GRegex cannot read. A `$` matches only at the very end.
  package init?(_ text: String) {
    regex = Self.compile(text)
    if regex == nil { return nil }
  }

  /// For the expressions in Knobs' own code. GLib warns at each use of a wrong one.
  package init(stringLiteral text: String) {
    regex = Self.compile(text)
  }

  deinit {
    if let regex { g_regex_unref(regex) }
  }

  /// Nil if matching gave up.
  package func matches(_ subject: String) -> Bool? {
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    let (length, flags) = (subject.utf8.count, GRegexMatchFlags(0))
    let found = g_regex_match_full(regex, subject, length, 0, flags, nil, &error)
    return error == nil ? found != 0 : nil
  }

  package func isFound(in subject: String) -> Bool { matches(subject) == true }

  package func first(in subject: String) -> Match? {
    search(subject, limit: 1)?.first
  }

  package func all(in subject: String, limit: Int = .max) -> [Match] {
    search(subject, limit: limit) ?? []
  }

  /// The first and the last line of each match, counted from 0. Nil if matching gave up.
  package func lineSpans(in subject: String) -> [ClosedRange<Int>]? {
    let bytes = Array(subject.utf8)
    var (offset, line) = (0, 0)
    func advance(to end: Int) -> Int {
      line += bytes[offset..<max(offset, end)].count { $0 == 0x0A }
      offset = max(offset, end)
      return line
    }
    return search(subject, limit: .max)?.map { match in
      let first = advance(to: match.bytes.lowerBound)
      return first...advance(to: match.bytes.upperBound - 1)
    }
  }

  /// Nil if matching gave up, and so may have missed a place.
  package func replacing(in subject: String, with replacement: (Match) -> String) -> String? {
    guard let matches = search(subject, limit: .max) else { return nil }
    var bytes = Array(subject.utf8)[...]
    var result: [UInt8] = []
    for match in matches {
      result += bytes[..<match.bytes.lowerBound]
      result += replacement(match).utf8
      bytes = bytes[match.bytes.upperBound...]
    }
    return String(decoding: result + bytes, as: UTF8.self)
  }

  private static func compile(_ text: String, adding flags: GRegexCompileFlags = GRegexCompileFlags(0))
    -> OpaquePointer?
  {
    g_regex_new(text, GRegexCompileFlags(G_REGEX_DOLLAR_ENDONLY.rawValue | flags.rawValue), GRegexMatchFlags(0), nil)
  }

  /// PCRE's interpreter validates the rest of the subject anew for each match, and its machine code does not.
  /// That has only a small stack, however.
  private func search(_ subject: String, limit: Int) -> [Match]? {
    guard limit > 1, subject.utf8.count > Self.longSubject,
      let optimised = Self.compile(String(borrowing: g_regex_get_pattern(regex)), adding: G_REGEX_OPTIMIZE)
    else { return search(subject, limit: limit, with: regex) }
    defer { g_regex_unref(optimised) }
    return search(subject, limit: limit, with: optimised) ?? search(subject, limit: limit, with: regex)
  }

  private func search(_ subject: String, limit: Int, with regex: OpaquePointer?) -> [Match]? {
    var info: OpaquePointer?
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    return subject.withCString { text in
      let flags = GRegexMatchFlags(0)
      var found = g_regex_match_full(regex, text, subject.utf8.count, 0, flags, &info, &error)
      defer { g_match_info_free(info) }
      var matches: [Match] = []
      while found != 0 {
        matches.append(match(of: info))
        found = matches.count < limit ? g_match_info_next(info, &error) : 0
      }
      return error == nil ? matches : nil
    }
  }

  private func match(of info: OpaquePointer?) -> Match {
    var (start, end): (Int32, Int32) = (0, 0)
    g_match_info_fetch_pos(info, 0, &start, &end)
    let groups = (0..<g_match_info_get_match_count(info)).map { number -> String? in
      var position: Int32 = -1
      g_match_info_fetch_pos(info, number, &position, nil)
      return position < 0 ? nil : String(taking: g_match_info_fetch(info, number))
    }
    return Match(bytes: Int(min(start, end))..<Int(end), groups: groups, expression: self)
  }
}
