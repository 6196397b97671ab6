import KnobsDocument
import TestSupport

/// Random edits to generated documents, compared with the same edits to a plain tree.
final class RandomEditTests: XCTestCase {
  /// Nested enums and dictionaries, with none of the code under test.
  private indirect enum Plain: Equatable {
    case leaf(ConfigValue)
    case list([Plain])
    case table([String: Plain])

    init(_ value: ConfigValue) {
      self =
        value.table.map { .table(Dictionary(uniqueKeysWithValues: $0.map { ($0.key, Plain($0.value)) })) }
        ?? value.list.map { .list($0.map(Plain.init)) } ?? .leaf(value)
    }

    func changing(_ steps: ArraySlice<ConfigPath.Step>, _ change: (Plain) -> Plain) -> Plain {
      switch (self, steps.first) {
      case (.table(var fields), .key(let key)?):
        fields[key] = (fields[key] ?? .table([:])).changing(steps.dropFirst(), change)
        return .table(fields)
      case (.list(var items), .index(let index)?):
        items[index] = items[index].changing(steps.dropFirst(), change)
        return .list(items)
      default:
        return change(self)
      }
    }

    func applying(_ edit: ConfigEdit) -> Plain {
      if case .set(let path, let value) = edit { return changing(path.steps[...]) { _ in Plain(value) } }
      return changing(edit.path.steps.dropLast()) { container in
        if case .table(let fields) = container { return .table(fields.filter { $0.key != edit.path.steps.last?.key }) }
        guard case .list(var items) = container, let index = edit.path.steps.last?.index else { return container }
        switch edit {
        case .insert(_, let value): items.insert(Plain(value), at: index)
        case .move(_, let destination): items.insert(items.remove(at: index), at: destination)
        default: items.remove(at: index)
        }
        return .list(items)
      }
    }

    var leaves: [String] {
      switch self {
      case .leaf(let value): [value.plainText]
      case .list(let items): items.flatMap(\.leaves)
      case .table(let fields): fields.values.flatMap(\.leaves)
      }
    }

    /// Without what a format cannot keep apart: empty tables and lists from none, and in INI one item from a list.
    func pruned(isTextual: Bool) -> Plain {
      switch self {
      case .leaf: self
      case .list(let items):
        isTextual && items.count == 1 ? items[0] : .list(items.map { $0.pruned(isTextual: isTextual) })
      case .table(let fields):
        .table(fields.mapValues { $0.pruned(isTextual: isTextual) }.filter { $1 != .table([:]) && $1 != .list([]) })
      }
    }
  }

  private let starts: [ConfigFormat: [String]] = [
    .toml: [
      "",
      "# top\nx.y = 1 # c\nt = { a = 1, b.c = 2 }\nl = [\n  1, # c\n  2\n]\n[s.u]\nk = '''\nv'''\n[[r]]\nn = 1\n[r.q]\n[[r]]",
    ],
    .json: [
      "{}",
      "{ // c\n  \"x\": [1, 2 /* c */, ],\n  \"t\": {\n    \"a\": {}, // c\n    \"b\": [\n    ]\n  }\n  , \"z\": null }",
    ],
    .yaml: [
      "", "---\n# c\nx:\n- a: 1\n  b: [1, {c: 2}]\n- - p\n  - q # c\n-\nt:\n    s: |\n      text\n\n    e:\nz: 'é'\n",
    ],
    .ini: ["[s]\n", "[s]\na = 1 ; c\nr=1\nr=2\n\n# c\n[t]\nflag\ne =\n[s]\nb: 2"],
    .git: ["[s]\n\ta = \"x\" # c\n[t]\n\tr = 1\n\tr = 2\n"], .keyfile: ["[S]\nA=1\n"],
    .systemd: ["[S]\nA=1 \\\n 2\nR=1\nR=2\n"],
    .env: ["", "export A=\"1\" # c\nB=\n"], .spaced: ["", "a   1\nr 1\nr 2\n"],
  ]

  /// Texts with parts between « and », each of which must stay for as long as the number in it is a value. No edit
  /// writes these numbers. A part without a number must always stay.
  private let marked: [ConfigFormat: String] = [
    .toml: """
    «# top»

    «# above
    x.y   =  7_001 # after»
    t = { «a=7002», «b.c =  "7003"» }
    l = [
      «7_004, # first»
      «# second
      +7005»
    ]

    [s.u]
    «k = '''7006'''\t# tab»
    «"a" = '7007'»

    [[r]]
    «n = 7008 # one»
    [[r]]
    «# two
    n = 7009»

    """,
    .json: """
    «// top»
    {
      «// above
      "x" :  7001, // after»
      "l": [«7002» «/* in 7002 */», «"\\u0037003"»],
      "t": {
        «"a":7004, // one»
        "b": [
          «7005, // first»
          «7006 // second»
        ]
      }
    }

    """,
    .yaml: """
    «# top»

    «# above
    x:   7001  # after»
    l:
    - «"7002" # first»
    - «a: '7003' # one»
      b: [«'7004'», {«c:  7005»}]
    t:
        «# in
        a: 7006»
        «b:    7007 # two»

    """,
    .ini: "«; top»\n\n[s]\n«# above\na   = 7001»\n«r=7002»\n«r =7003»\n\n[t]\n«; in\nb: 7004»\n",
    .git: "«# top»\n\n[s]\n«\t# above\n\ta = \"7001\" # after»\n[t]\n«\tr=7002 ; one»\n«\tr  = 7003 ; two»\n",
    .keyfile: "«# top»\n\n[S]\n«# above\nA = 7001»\n«b=7002»\n",
    .systemd: "«# top»\n\n[S]\n«; above\nA = 7001»\n«R=7002»\n«R= 7003»\n",
    .env: "«# top»\n\n«# above\nexport A=\"7001\" # after»\n«b='7002'»\n",
    .spaced: "«# top»\n\n«# above\na   7001»\n«r\t7002»\n«r  7003»\n",
  ]

  private func value(depth: Int, for format: ConfigFormat, _ random: inout SeededGenerator) -> ConfigValue {
    let texts = ["x", "a b", "", "no", "1", "é", "#", "a: b", "[x]", "it's", "\"q", "a\\b", "a, b"]
    guard !format.traits.isTextual else { return .string(random.pick(texts)) }
    switch random.below(depth == 0 ? 4 : 7) {
    case 0: return .integer(random.below(200) - 100)
    case 1: return .bool(random.below(2) == 0)
    case 2, 3: return .string(random.pick(texts + ["a\nb\n", "\t\u{1}"]))
    case 4: return .list((0..<random.below(3)).map { _ in value(depth: depth - 1, for: format, &random) })
    default:
      return .table(
        ConfigTable(
          (0..<random.below(3)).map { _ in
            (random.pick(["a", "b", "k.y", "on"]), value(depth: depth - 1, for: format, &random))
          }))
    }
  }

  private func edit(of document: ConfigDocument, _ random: inout SeededGenerator) -> ConfigEdit? {
    let (path, old) = random.pick(document.value.everything())
    let new = value(depth: 2, for: document.format, &random)
    let isSectioned = document.format == .ini || document.format.traits.needsSections
    if random.below(5) == 0 { return path.isRoot ? nil : .remove(path) }
    if let items = old.list, random.below(4) > 0 {
      guard items.isEmpty || random.below(2) == 0 else {
        return .move(path.appending(.index(random.below(items.count))), to: random.below(items.count))
      }
      return .insert(path.appending(.index(random.below(items.count + 1))), new)
    }
    if old.table != nil, path.isRoot || document.format.traits.isTextual || random.below(4) > 0 {
      let parent = path.isRoot && isSectioned ? path.appending(.key(random.pick(["s", "u"]))) : path
      return .set(parent.appending(.key(random.pick(["a", "b", "c", "d"]))), new)
    }
    return .set(path, new)
  }

  func testEveryEditGivesWhatItGivesOnAPlainTree() throws {
    // For an unknown reader nothing is quoted, so here INI is what an app has.
    let formats = ConfigFormat.all.compactMap {
      $0.traits.hasUnknownReader ? StoredAppFileFormats.format(ofFileAt: $0 == .ini ? "a.ini" : "redis.conf") : $0
    }
    for format in formats where starts[format] != nil {
      seeds: for seed in 0..<(format.traits.isTextual ? 60 : 300) {
        var random = SeededGenerator(seed: seed)
        let start = random.pick(starts[format] ?? [])
        var document = try format.document(seed % 3 == 0 ? start.replacing("\n", with: "\r\n") : start)
        for _ in 0..<25 {
          guard let edit = edit(of: document, &random) else { continue }
          let (before, expected) = (document.plainText, Plain(document.value).applying(edit))
          let refusal = Result { try document.apply(edit) }
          let reread = Plain(try ConfigDocument(bytes: document.bytes, format: format).value)
          guard case .success = refusal,
            reread.pruned(isTextual: format.traits.isTextual) == expected.pruned(isTextual: format.traits.isTextual)
          else {
            XCTFail("\(format), seed \(seed): \(edit) on \(before.debugDescription): \(refusal)")
            break seeds
          }
        }
      }
    }
  }
}

extension RandomEditTests {
  /// These grammars cannot hold every tree, so an edit may be refused. Most must not be.
  func testEditsOfProgramsFilesAreExactOrRefused() throws {
    let files: [ConfigFormat: String] = [
      .ssh: "Port 1\nSendEnv a\nSendEnv b\n\n# w\nHost w\n  User a\n\nHost *\n  User b\n",
      .shell: "a=1 b=(x y)\nexport c='z'; d=(\n  p # one\n  q\n)\nif x; then e=1; fi\n",
      .nginx: "a 1;\nhttp {\n  b 1; b 2;\n  server {\n    location / { c 1; }\n  }\n  server { d; }\n}\n",
      .sway: "set $m x\nbindsym $m+a kill\nexec a\nexec b\noutput * s 1\nbar {\n  c 1\n}\ninput i {\n  t 1\n}\n",
      .tmux: "set -g a 1\nset -g @plugin p\nset -g @plugin q\nbind x y\n",
      .nano: "set a\nunset b\nset c \"d\"\n",
      .hyprland: "$m = A\nbind = a\nbind = b # c\ng {\n  a = 1\n  i {\n    b = 2\n  }\n}\ng:c = 3\n",
      .kdl: "a 1 // c\nb { c \"x\"; d k=1; }\n/- e 1\nr 1\nr 2\nf {\n  g true\n}\n",
      .rofi: "configuration {\n  a: \"x\"; // c\n}\n* { b: \"y\"; c: @b; }\nw {\n  d: \"z\";\n  e: 1px;\n}\n",
      .libconfig: "a = 1; # c\ng: { b = \"x\"; l = [1, 2]; };\nr = (\n  { n = 1; },\n  \"y\"\n);\n",
      .pipewire: "a = { b.c = 1 # c\n d: \"x\" }\nl = [\n  { n = 1 }\n  y\n]\n",
      .xresources: "! c\nA.b: 1\n*c:\tx\n#define D 1\n",
      .zathura: "set a 1 # c\nset b \"x y\"\nmap a b\n",
      .mutt: "set a = 1\nset b=\"x\" c=2\nunset d\nbind a b c\n",
    ]
    for (format, text) in files {
      var (taken, refused) = (0, 0)
      for seed in 0..<60 {
        var random = SeededGenerator(seed: seed)
        var document = try format.document(seed % 3 == 0 ? text.replacing("\n", with: "\r\n") : text)
        for _ in 0..<10 {
          guard let edit = edit(of: document, &random) else { continue }
          let (before, expected) = (document.plainText, Plain(document.value).applying(edit))
          do {
            try document.apply(edit)
            taken += 1
            let reread = Plain(try ConfigDocument(bytes: document.bytes, format: format).value)
            // A switch gets the word that its program knows.
            let (read, wanted) = (reread.leaves, expected.leaves)
            let leaves = [read, wanted].map { $0.map { $0 == "no" ? "false" : $0 }.sorted() }
            XCTAssertEqual(leaves[0], leaves[1], "\(edit) on \(before)")
          } catch {
            refused += 1
            XCTAssertEqual(document.plainText, before)

          }
        }
      }
      XCTAssertGreaterThan(taken, refused * 2, "\(format)")
    }
  }

  func testCommentsAndBytesOfUntouchedSettingsStay() throws {
    // Commas come and go with a neighbour.
    func plain(_ text: some StringProtocol) -> String {
      String(text).replacing("\r\n", with: "\n").filter { $0 != "," }
    }
    for format in ConfigFormat.all where starts[format] != nil {
      let source = try XCTUnwrap(marked[format])
      let parts = source.split(separator: "«").filter { $0.contains("»") }.map { $0.prefix { $0 != "»" } }
      let text = source.filter { !"«»".contains($0) }
      var checks = 0
      seeds: for seed in 0..<150 {
        var random = SeededGenerator(seed: seed)
        var document = try format.document(seed % 3 == 0 ? text.replacing("\n", with: "\r\n") : text)
        var expected = Plain(document.value)
        for _ in 0..<8 {
          guard let edit = edit(of: document, &random) else { continue }
          // A list of [[tables]] that gets an item of another kind has to be spelled anew as a whole.
          if format == .toml, edit.givesListOfTablesAnotherKind(in: document.value) { continue }
          let before = document.plainText
          expected = Plain(document.value).applying(edit)
          try document.apply(edit)
          for part in parts {
            let number = part.replacing("_", with: "").firstMatch(of: /700\d/).map { String($0.output) }
            guard number.map(expected.leaves.contains) ?? true else { continue }
            checks += 1
            guard !plain(document.plainText).contains(plain(part)) else { continue }
            XCTFail("\(format), seed \(seed): \(edit) lost \(part.debugDescription) of \(before.debugDescription)")
            break seeds
          }
        }
      }
      XCTAssertGreaterThan(checks, 1500, "\(format)")
    }
  }
}

extension ConfigEdit {
  fileprivate func givesListOfTablesAnotherKind(in values: ConfigValue) -> Bool {
    guard values[path.parent]?.list?.first?.table != nil else { return false }
    switch self {
    case .set(_, let value), .insert(_, let value): return value.table == nil
    default: return false
    }
  }
}
