extension String {
  /// The text with each NUL as a visible sign, because C would stop reading there.
  var showingNUL: String {
    guard utf8.contains(0) else { return self }
    let scalars = unicodeScalars.map { $0 == "\0" ? "\u{2400}" : $0 }
    return String(UnicodeScalarView(scalars))
  }
}
