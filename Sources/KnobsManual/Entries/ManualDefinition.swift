import KnobsDocument
import KnobsGLib

/// Something that a page names and then explains. It may be a setting, one of its values, or neither.
struct ManualDefinition {
  /// A paragraph that only tells the type and the default.
  static let fields: PCREPattern = #"\A(?:(?:• Value type|• Default value|Type|Default): [^\n]{0,200}(?:\n|\z))+\z"#

  /// With its terms marked. Each line is one way to write it.
  let tag: String
  let body: ArraySlice<ManualParagraph>
  /// Whether the body begins with lines of a file that show the defaults.
  var hasSample: Bool = false
  /// Whether the heading of its chapter is its own, and so no topic.
  var fillsChapter: Bool = false

  /// The definitions inside the body.
  var inner: [ManualDefinition] { ManualDefinition.listed(in: body) }

  /// The paragraphs up to the first list inside the body, and those as far out as they are. So do its ``fields``.
  var prose: [ManualParagraph] {
    let margin = body.first { $0.kind == .text }?.indent ?? 0
    return body.filter { ($0.kind == .text && $0.indent <= margin) || Self.fields.isFound(in: $0.marked) }
  }
}

/// The layouts in which pages define things. Each is a rule for a generator or a habit, never for a program.
extension ManualDefinition {
  private static let runIn: PCREPattern = #"(?s)^(‹[a-z][\w.-]*=?›=?)\s+(?:[-–—:] )?([A-Z].*)"#
  private static let keyHeading: PCREPattern = #"^[a-z][a-z\d]*([_.-][a-z\d]+)*$"#

  static func all(in chapter: ManualSection) -> [ManualDefinition] {
    let paragraphs = chapter.paragraphs[...]
    if let own = underHeading(of: chapter) { return own }
    let layouts = [sampled, listed, runningIn]
    return layouts.lazy.map { $0(paragraphs) }.first { !$0.isEmpty } ?? []
  }

  /// A tag, or any line, with the text that is indented under it. Tags that follow each other share it.
  static func listed(in paragraphs: ArraySlice<ManualParagraph>) -> [ManualDefinition] {
    var definitions: [ManualDefinition] = []
    var rest = paragraphs
    var tags: [String] = []
    while let first = rest.popFirst() {
      let body = rest.prefix { $0.indent > first.indent }
      let leadsToText = first.kind == .text && body.first?.kind == .text
      if first.kind == .tag || leadsToText { tags.append(first.marked) }
      if body.isEmpty, first.kind == .tag, rest.first?.kind == .tag { continue }
      // Prose that only leads to an indented list is no tag.
      let isSentence = first.kind == .text && first.isSentence
      if !tags.isEmpty, !body.isEmpty, !isSentence {
        definitions.append(ManualDefinition(tag: tags.joined(separator: "\n"), body: body))
        rest = rest.dropFirst(body.count)
      }
      tags = []
    }
    return definitions
  }

  /// Sphinx's options: a tag, a sample that starts with it, and prose that is not indented.
  private static func sampled(in paragraphs: ArraySlice<ManualParagraph>) -> [ManualDefinition] {
    let starts = paragraphs.indices.dropLast().filter { index in
      let (tag, next) = (paragraphs[index], paragraphs[index + 1])
      guard tag.kind == .tag, next.kind == .code else { return false }
      return next.plain.hasPrefix(tag.plain.prefix { $0 != "," })
    }
    let isProseOutside = starts.contains { start in
      let after = paragraphs.dropFirst(start + 2 - paragraphs.startIndex).first
      return after?.kind == .text && after?.indent ?? 0 < paragraphs[start].indent
    }
    guard isProseOutside else { return [] }
    let ends = starts.dropFirst() + [paragraphs.endIndex]
    return zip(starts, ends).map { start, end in
      let body = paragraphs[(start + 1)..<end]
      return ManualDefinition(tag: paragraphs[start].marked, body: body, hasSample: true)
    }
  }

  /// A paragraph that starts with a bold name, and goes on with a sentence.
  private static func runningIn(in paragraphs: ArraySlice<ManualParagraph>) -> [ManualDefinition] {
    paragraphs.compactMap { paragraph in
      guard let match = runIn.first(in: paragraph.marked) else { return nil }
      let sentence = ManualParagraph(kind: .text, indent: 0, marked: match[2])
      return ManualDefinition(tag: match[1], body: [sentence])
    }
  }

  /// A chapter for each setting: its heading is the name, or the lines after "Syntax:" or "Example:" have it.
  private static func underHeading(of chapter: ManualSection) -> [ManualDefinition]? {
    let all = chapter.paragraphs
    if let heading = chapter.headings.last, keyHeading.isFound(in: heading) {
      return [ManualDefinition(tag: "‹\(heading)›", body: all[...], fillsChapter: true)]
    }
    var syntax = chapter.code(after: "Syntax:")
    if syntax.isEmpty { syntax = chapter.commandsOfExamples }
    guard !syntax.isEmpty else { return nil }
    let labels = ["Syntax:", "Example:", "Examples:"]
    let prose = all.filter { $0.kind != .code && !labels.contains($0.plain) }
    let lines = syntax.filter { $0.utf8.first?.isLowercase == true }
    let commands = lines.filter { !$0.hasSuffix("{") }.map { line in
      let name = line.prefix { $0 != " " }
      let tag = "‹\(name)›" + line[name.endIndex...]
      return ManualDefinition(tag: tag, body: prose[...], fillsChapter: true)
    }
    // Its other tags are values, but for those that have a dot.
    return commands + listed(in: all[...]).filter { $0.tag.contains(".") }
  }
}

extension ManualSection {
  fileprivate func code(after label: String) -> [String] {
    let pairs = zip(paragraphs, paragraphs.dropFirst())
    let labelled = pairs.filter { $1.kind == .code && $0.plain == label }
    return labelled.flatMap(\.1.plain.lines)
  }

  /// An example counts where the chapter has no list, and the prose speaks of its first word.
  fileprivate var commandsOfExamples: [String] {
    let hasList = paragraphs.contains { $0.indent > 0 && $0.kind != .code }
    guard !hasList else { return [] }
    let examples = code(after: "Example:") + code(after: "Examples:")
    let names = examples.map { String($0.prefix { $0 != " " }) }
    return names.filter { name in
      paragraphs.contains { $0.marked.contains("‹\(name)›") }
    }
  }
}

extension ManualParagraph {
  fileprivate var isSentence: Bool {
    let text = plain
    let hasCapital = text.utf8.first?.isUppercase == true
    guard hasCapital, text.utf8.contains(0x20) else { return false }
    return text.hasSuffix(":") || (text.hasSuffix(".") && !text.hasSuffix("..."))
  }
}
