import Glibc
import KnobsDocument

extension Form {
  /// The settings that have every word of `query`, in groups titled "Page › Group".
  ///
  /// It looks at titles, descriptions, keys, values and choices, but never at a secret. The word `@changed` stands for
  /// the settings that `file` sets.
  package func search(_ query: String, in file: ConfigValue) -> [Group] {
    let all = query.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
    let onlyChanged = all.contains("@changed")
    let words = all.filter { $0 != "@changed" }.map { Array($0.utf8) }
    return pages.flatMap(\.outline).compactMap { group in
      let place = SearchText([group.title])
      let wanted = words.filter { !place.contains($0) }
      let matches = group.settings.filter { setting in
        if case .add = setting.control { return false }
        return (wanted.isEmpty || wanted.allSatisfy(setting.searchText.contains))
          && (!onlyChanged || setting.keys.contains { file[$0] != nil })
      }
      return matches.isEmpty ? nil : Group(title: group.title, settings: matches)
    }
  }

  /// Steps that each make one setting ready to be searched, for a window to take while it has nothing else to do.
  package var searchPreparations: AnyIterator<Void> {
    var (pages, settings): (ArraySlice<Page>, ArraySlice<Setting>) = (pages[...], [])
    return AnyIterator {
      if let setting = settings.popFirst() {
        _ = setting.searchText
        return
      }
      return pages.popFirst().map { settings = $0.outline.flatMap(\.settings)[...] }
    }
  }
}

/// Text in lower case, searched by its bytes: comparing characters is much slower.
struct SearchText {
  private var bytes: [UInt8] = []

  init(_ parts: [String]) {
    for part in parts {
      let isASCII = part.utf8.count == part.utf16.count
      bytes += (isASCII ? part : part.lowercased()).utf8
      bytes.append(0x0A)
    }
    for index in bytes.indices where bytes[index] &- 0x41 < 26 || bytes[index] == 0 { bytes[index] |= 0x20 }
    bytes.append(0)
  }

  func contains(_ word: [UInt8]) -> Bool {
    guard let first = word.first, word.count < bytes.count else { return word.isEmpty }
    return bytes.withUnsafeBufferPointer { text in
      guard let start = text.baseAddress else { return false }
      return (0..<text.count - word.count).contains { text[$0] == first && memcmp(start + $0, word, word.count) == 0 }
    }
  }
}

extension Setting {
  /// What search looks at, as it is now.
  func makeSearchText() -> SearchText {
    var parts = [title, description ?? ""] + keys.map(\.description)
    switch control {
    case .password, .page: break
    case .choice(let choices, _): parts += choices.map(\.title) + [currentValue?.plainText ?? ""]
    case .info(let text, _): parts.append(text.value)
    case .button(let label, _, _): parts.append(label)
    default: parts.append(isSecret ? "" : currentValue?.plainText ?? "")
    }
    return SearchText(parts)
  }
}
