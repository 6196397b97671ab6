import Glibc
import KnobsDocument

extension Form {
  /// The word that stands for the settings which the file sets.
  private static let changed: String = "@changed"

  /// The settings that have every word of `query`, in groups titled "Page › Group".
  ///
  /// It looks at titles, descriptions, keys, values and choices, but never at a secret.
  package func search(_ query: String) -> [Group] {
    let all = query.lowercased().split(whereSeparator: \.isWhitespace)
    let words = all.filter { $0 != Self.changed }.map { Array($0.utf8) }
    let onlyChanged = words.count < all.count
    return outline.compactMap { group in
      let place = SearchText([group.title])
      let wanted = words.filter { !place.contains($0) }
      var matches: [any Setting] = []
      for setting in group.settings where wanted.isEmpty || setting.searchText.containsAll(wanted) {
        if !onlyChanged || setting.isSet { matches.append(setting) }
      }
      return matches.isEmpty ? nil : Group(title: group.title, settings: matches)
    }
  }

  /// Steps that each make one setting ready to be searched, for a window to take while it has nothing else to do.
  package var searchPreparations: AnyIterator<Void> {
    var pages = pages[...]
    var settings: ArraySlice<any Setting> = []
    return AnyIterator {
      if let setting = settings.popFirst() {
        _ = setting.searchText
      } else {
        guard let page = pages.popFirst() else { return nil }
        settings = page.outline.flatMap(\.settings)[...]
      }
      return ()
    }
  }
}

/// Text in lower case, searched by its bytes: comparing characters is much slower.
package struct SearchText {
  private var bytes: [UInt8] = []

  init(_ parts: [String]) {
    for part in parts {
      let isASCII = part.utf8.count == part.utf16.count
      bytes += (isASCII ? part : part.lowercased()).utf8
      bytes.append(0x0A)
    }
    for index in bytes.indices where bytes[index].isUppercase {
      bytes[index] |= 0x20
    }
  }

  /// What search looks at in a setting, as it is now.
  @MainActor
  init(of setting: some Setting) {
    var parts = [setting.title, setting.help ?? ""] + setting.keys.map(\.description)
    switch setting.control {
    case .choice(let choices, _): parts += choices.map(\.title)
    case .info(let text, _): parts.append(text.value)
    case .button(let label, _, _): parts.append(label)
    default: break
    }
    // The items of a list that is set are rows themselves.
    let hasOwnRows = setting.variant?.kind == .table || (setting.page != nil && setting.listsItsRows)
    if !setting.isSecret, !hasOwnRows, let value = setting.currentValue {
      parts.append(value.plainText)
    }
    self.init(parts)
  }

  func containsAll(_ words: [[UInt8]]) -> Bool { words.allSatisfy(contains) }

  func contains(_ word: [UInt8]) -> Bool {
    guard let first = word.first else { return true }
    guard word.count <= bytes.count else { return false }
    return bytes.withUnsafeBufferPointer { text in
      guard let start = text.baseAddress else { return false }
      return (0...text.count - word.count).contains { offset in
        text[offset] == first && memcmp(start + offset, word, word.count) == 0
      }
    }
  }
}
