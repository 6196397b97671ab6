extension ConfigPath {
  /// The keys at the start of the path as one name with dots, for a format that has no sections.
  var joiningKeys: ConfigPath {
    let names = steps.prefix { $0.key != nil }.compactMap(\.key)
    guard !names.isEmpty else { return self }
    return ConfigPath([.key(names.joined(separator: "."))] + steps.dropFirst(names.count))
  }
}

extension EditSite {
  /// The lines of a plain value, or of the items of a key that is repeated.
  var repetitions: [Node] { node.isList ? node.children : [node] }
}

extension String {
  /// The items of a key file's list, `a;b\;c;`. Nil for a text that does not end as a list does.
  var separatedItems: [String]? {
    guard isEmpty || hasSuffix(";") else { return nil }
    let parts = replacing("\\;", with: "\0").split(separator: ";", omittingEmptySubsequences: false)
    return parts.dropLast().map { String($0.replacing("\0", with: ";")) }
  }
}
