import KnobsGLib

/// An absolute address, split at its `#`.
package struct SchemaReference {
  package let resource: String
  package let fragment: String

  package init(_ text: String, against base: String) {
    let relative = String(text.prefix { $0 != "#" })
    let escaped = String(text.dropFirst(relative.count + 1))
    fragment = URI.unescape(escaped) ?? escaped
    resource = relative.isEmpty ? base : URI.resolve(relative, against: base) ?? relative
  }
}
