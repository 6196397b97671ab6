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
      "name", "command", "icon", "files", "matches", "format", "private", "template",
      "manual", "manual_package", "example", "settings", "pages", "negation", "top", "unlisted",
      "keywords", "check", "checking", "includes", "reload")
    name = try fields["name"].text() ?? id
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
    for (item, path) in zip(fields["files"].items, files) where path.utf8.first?.isOne(of: "/~$") != true {
      throw item.fault(.needsFullPath)
    }
    matches = try fields["matches"].texts()
    guard !files.isEmpty || !matches.isEmpty else { throw fields["files"].fault(.needsFullPath) }
    isPrivate = try fields["private"].flag()
    templates = try fields["template"].texts()
    guard let name = try fields["format"].text() else { return }
    format = ConfigFormat(name: name)
    if format == nil { throw fields["format"].fault(.needsOneOf(ConfigFormat.all.map(\.name))) }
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
      habits.keywords[key] = try fields["keywords"][key].texts().map { $0.lowercased() }
    }
  }

  private static func settings(in group: ProfileFields) throws(StoreError) -> [ManualEntry] {
    try group.allow("tables", "keys")
    let tables = try group["tables"].tables()
    return try group["keys"].keys().map { (key) throws(StoreError) in
      let fields = group["keys"][key]
      try fields.allow("help", "default", "choices")
      var entry = ManualEntry(tables: tables.isEmpty ? [[]] : tables, key: key, help: try fields["help"].requiredText())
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
    guard name.contains("/") || Shelf.parts(ofPage: name) != nil else { throw page.fault(.needsPage) }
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
    try fields.allow("for", "environment", "complaint", "success", "rewrite", "append")
    files = try fields["for"].texts()
    for name in try fields["environment"].keys() {
      guard !name.isEmpty, name.utf8.allSatisfy(\.isBareKey) else { throw fields["environment"].fault(.needsText) }
      environment[name] = try fields["environment"][name].text()
    }
    complaint = try fields["complaint"].expression()
    success = try fields["success"].expression()
    appendix = try fields["append"].text() ?? ""
    for rewrite in fields["rewrite"].items {
      try rewrite.allow("old", "new")
      guard let old = try rewrite["old"].expression() else { throw rewrite["old"].fault(.needsText) }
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
    folders = try fields["folders"].items.map { (group) throws(StoreError) in try group.texts() }
    collecting = try fields["collecting"].texts()
  }
}

extension Reload {
  fileprivate init(_ fields: ProfileFields) throws(StoreError) {
    try fields.allow("command", "user_command", "signal", "process", "pid_file")
    if let command = try fields["command"].command() {
      self = .command(command, forUser: try fields["user_command"].command())
    } else if let signal = try fields["signal"].choice(["HUP": SIGHUP, "USR1": SIGUSR1, "USR2": SIGUSR2]) {
      self = .signal(signal, process: try fields["process"].requiredText(), pidFile: try fields["pid_file"].text())
    } else {
      throw fields.fault(.needsWayToReload)
    }
  }
}
