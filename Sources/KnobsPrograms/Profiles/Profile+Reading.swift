import Glibc
import KnobsDocument
import KnobsGLib
import KnobsManual
import KnobsStore

/// From the TOML of a profile to its value.
extension Profile {
  init(id: String, bytes: [UInt8], file: String) throws(StoreError) {
    let document: ConfigDocument
    do {
      document = try ConfigDocument(bytes: bytes, format: .toml)
    } catch {
      throw StoreError(.unreadable, file: file, error)
    }
    self.init(id: id, text: document.plainText)
    let fields = ProfileFields(document, file: file)
    try fields.allow(
      "name", "command", "icon", "files", "matches", "format", "private", "lock", "writes_on_exit", "template",
      "manual", "manual_package", "example", "settings", "pages", "negation", "top", "unlisted",
      "keywords", "check", "checking", "includes", "reload")
    let title = try fields["name"].text() ?? ""
    name = title.isEmpty ? id : title
    commands = try fields["command"].texts()
    icons = try fields["icon"].texts()
    try readFiles(from: fields)
    try readManual(from: fields)
    if let command = try fields["check"].command() {
      check = try Check(command, fields["checking"])
    }
    if fields["includes"].value != nil { includes = try Includes(fields["includes"]) }
    if fields["reload"].value != nil { reload = try Reload(fields["reload"]) }
  }

  private mutating func readFiles(from fields: ProfileFields) throws(StoreError) {
    files = try fields["files"].texts()
    for (item, path) in zip(fields["files"].items, files) {
      let isFull = path.utf8.first?.isOne(of: "/~$") == true
      guard isFull else { throw item.fault(.needsFullPath) }
    }
    matches = try fields["matches"].texts()
    let namesNoFile = files.isEmpty && matches.isEmpty
    if namesNoFile { throw fields["files"].fault(.needsFullPath) }
    isPrivate = try fields["private"].flag()
    lockSuffix = try fields["lock"].text().flatMap { $0.isEmpty ? nil : $0 }
    writesOnExit = try fields["writes_on_exit"].flag()
    templates = try fields["template"].texts()
    guard let name = try fields["format"].text() else { return }
    format = ConfigFormat(name: name)
    let names = ConfigFormat.all.map(\.name)
    if format == nil { throw fields["format"].fault(.needsOneOf(names)) }
  }

  private mutating func readManual(from fields: ProfileFields) throws(StoreError) {
    pages = try fields["manual"].items.map(Page.init)
    examples = try fields["example"].texts()
    for group in fields["settings"].items { settings += try Self.settings(in: group) }
    manualPackage = try fields["manual_package"].text()
    for title in try fields["pages"].keys() {
      topics.append((title, try fields["pages"][title].texts()))
    }
    habits.negation = try fields["negation"].text()
    habits.top = try fields["top"].text()
    habits.unlisted = try fields["unlisted"].texts()
    for key in try fields["keywords"].keys() {
      let words = try fields["keywords"][key].texts()
      habits.keywords[key] = words.map { $0.lowercased() }
    }
  }

  private static func settings(in group: ProfileFields) throws(StoreError) -> [ManualEntry] {
    try group.allow("tables", "keys")
    let named = try group["tables"].tables()
    let tables = named.isEmpty ? [[]] : named
    return try group["keys"].keys().map { (key) throws(StoreError) in
      let fields = group["keys"][key]
      try fields.allow("help", "default", "choices")
      let help = try fields["help"].requiredText()
      var entry = ManualEntry(tables: tables, key: key, help: help)
      entry.fallback = try fields["default"].text()
      entry.choices = try fields["choices"].texts()
      return entry
    }
  }
}

extension Profile.Page {
  fileprivate init(_ fields: ProfileFields) throws(StoreError) {
    let isShort = fields.value?.table == nil
    let page = isShort ? fields : fields["page"]
    self.init(name: try page.requiredText())
    let namesPage = name.contains("/") || Shelf.parts(ofPage: name) != nil
    guard namesPage else { throw page.fault(.needsPage) }
    guard !isShort else { return }
    try fields.allow("page", "for", "headings", "prefix", "suffix", "skip", "tables")
    files = try fields["for"].texts()
    rule.headings = try fields["headings"].texts()
    rule.prefix = try fields["prefix"].text() ?? ""
    rule.suffix = try fields["suffix"].text()
    rule.skipped = try fields["skip"].texts()
    rule.tables = try fields["tables"].tables()
  }
}

extension Profile.Check {
  fileprivate init(_ command: [String], _ fields: ProfileFields) throws(StoreError) {
    self.init(command: command)
    try fields.allow(
      "for", "user_command", "further", "blocks", "environment", "complaint", "success", "inconclusive", "rewrite",
      "defines", "include", "append")
    userCommand = try fields["user_command"].command()
    for item in fields["further"].items { further += try item.command().map { [$0] } ?? [] }
    blockHeader = try fields["blocks"].expression()
    inconclusive = try fields["inconclusive"].expression()
    includeLine = try fields["include"].expression()
    definition = try fields["defines"].expression()
    files = try fields["for"].texts()
    let variables = fields["environment"]
    for name in try variables.keys() {
      let isName = !name.isEmpty && name.utf8.allSatisfy(\.isBareKey)
      guard isName else { throw variables.fault(.needsText) }
      environment[name] = try variables[name].text()
    }
    complaint = try fields["complaint"].expression()
    success = try fields["success"].expression()
    appendix = try fields["append"].text() ?? ""
    for rewrite in fields["rewrite"].items {
      try rewrite.allow("old", "new")
      let pattern = rewrite["old"]
      guard let old = try pattern.expression() else { throw pattern.fault(.needsText) }
      rewrites.append((old, try rewrite["new"].text() ?? ""))
    }
  }
}

extension Profile.Includes {
  fileprivate init(_ fields: ProfileFields) throws(StoreError) {
    self.init()
    try fields.allow(
      "keys", "commands", "base", "folder_marks", "winner", "words",
      "scoped", "order", "drop_ins", "folders", "collecting")
    keys = try fields["keys"].texts()
    commands = try fields["commands"].texts()
    base = try fields["base"].text()
    firstWins = try fields["winner"].choice(["first": true, "last": false]) ?? false
    hasWords = try fields["words"].flag()
    isScoped = try fields["scoped"].flag()
    folderMarks = try fields["folder_marks"].texts()
    order = try fields["order"].texts()
    dropIns = try fields["drop_ins"].texts()
    for group in fields["folders"].items { folders.append(try group.texts()) }
    collecting = try fields["collecting"].texts()
  }
}

extension Reload {
  private static let signals: KeyValuePairs<String, Int32> = ["HUP": SIGHUP, "USR1": SIGUSR1, "USR2": SIGUSR2]
  fileprivate init(_ fields: ProfileFields) throws(StoreError) {
    try fields.allow("command", "user_command", "signal", "process", "pid_file", "check", "options", "listens")
    if let command = try fields["command"].command() {
      self.init(method: .command(command, forUser: try fields["user_command"].command()))
      process = try fields["process"].text()
    } else if let signal = try fields["signal"].choice(Self.signals) {
      self.init(method: .signal(signal))
      process = try fields["process"].requiredText()
    } else {
      throw fields.fault(.needsWayToReload)
    }
    pidFile = try fields["pid_file"].text()
    check = try fields["check"].command()
    options = try fields["options"].expression()
    listens = try fields["listens"].expression()
  }
}
