import KnobsDocument

extension Form {
  /// The settings that have every word of `query`, in groups titled "Page › Group".
  ///
  /// It looks at titles, descriptions, keys, values and choices, but never at a secret.
  package func search(_ query: String) -> [Group] {
    let words = query.lowercased().split(whereSeparator: \.isWhitespace)
    return pages.flatMap { page in
      page.groups.compactMap { group in
        let title = group.title.isEmpty || group.title == page.title ? page.title : "\(page.title) › \(group.title)"
        let place = title.lowercased()
        let matches = group.settings.filter { setting in
          let text = setting.searchText
          return words.allSatisfy { text.contains($0) || place.contains($0) }
        }
        return matches.isEmpty ? nil : Group(title: title, settings: matches)
      }
    }
  }
}

extension Setting {
  fileprivate var searchText: String {
    var parts = [title, description ?? ""] + keys.map(\.description)
    switch control {
    case .password: break
    case .choice(let choices, _): parts += choices.map(\.title) + [value.value?.plainText ?? ""]
    case .info(let text, _): parts.append(text.value)
    case .button(let label, _, _): parts.append(label)
    default: parts.append(value.value?.plainText ?? "")
    }
    return parts.joined(separator: "\n").lowercased()
  }
}
