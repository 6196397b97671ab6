import CGLib

/// A regular expression that is run by GRegex, which gives up where Swift's would run for minutes.
package final class PerlExpression {
  private let regex: OpaquePointer

  /// Fails on an expression that GRegex cannot read. A `$` matches only at the very end.
  package init?(_ text: String) {
    let regex = g_regex_new(text, G_REGEX_DOLLAR_ENDONLY, GRegexMatchFlags(0), nil)
    guard let regex else { return nil }
    self.regex = regex
  }

  deinit {
    g_regex_unref(regex)
  }

  /// Nil if matching gave up.
  package func matches(_ subject: String) -> Bool? {
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    let (length, flags) = (subject.utf8.count, GRegexMatchFlags(0))
    let found = g_regex_match_full(regex, subject, length, 0, flags, nil, &error)
    return error == nil ? found != 0 : nil
  }
}
