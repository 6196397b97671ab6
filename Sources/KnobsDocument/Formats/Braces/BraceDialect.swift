/// How one grammar of statements and blocks in braces differs from the others.
struct BraceDialect {
  let program: String

  /// A statement ends at a semicolon, and its words have escapes. Otherwise it is a line, and they have none.
  var hasSemicolons: Bool

  /// The blocks whose arguments are their name: `location /a { … }`.
  var namedBlocks: Set<String>

  /// The blocks that are a list even while there is only one.
  var listBlocks: Set<String> = []

  /// The statements whose second word is their key: `bindsym $mod+q kill`.
  var keyedStatements: Set<String> = []

  /// The statements that take one argument, which so needs quotes if it has a blank.
  var takeOneArgument: Set<String> = []

  var wordForTrue: String

  var terminator: String { hasSemicolons ? ";" : "" }

  func takesOneArgument(_ name: String) -> Bool {
    name.isAmong(takeOneArgument)
  }

  func refusal(_ limit: EditError.Limit) -> DocumentError {
    DocumentError(.beyond(.of(program: program), limit))
  }
}

extension ConfigFormat {
  package static let nginx: ConfigFormat = ConfigFormat(
    dialect: BraceDialect(
      program: "nginx", hasSemicolons: true,
      namedBlocks: ["location", "upstream", "map", "geo", "if", "limit_except", "split_clients"],
      listBlocks: ["server"],
      takeOneArgument: [
        "root", "alias", "pid", "include", "load_module", "default_type", "charset",
        "auth_basic", "working_directory", "ssl_ciphers", "ssl_dhparam",
        "*_file", "*_pass", "*_certificate", "*_certificate_key",
      ],
      wordForTrue: "on"),
    confidence: { sample in
      let hasBlock = sample.hasLine(startingWithAnyOf: "server {", "http {", "location ")
      return hasBlock && sample.activeLines.contains { $0.last == ";" } ? .strong : nil
    })

  /// Also i3's, whose grammar sway's includes.
  package static let sway: ConfigFormat = ConfigFormat(
    dialect: BraceDialect(
      program: "sway", hasSemicolons: false,
      namedBlocks: ["input", "output", "seat", "mode"],
      keyedStatements: ["set", "gaps", "bindsym", "bindcode", "bindswitch", "bindgesture"],
      wordForTrue: "yes"),
    confidence: { sample in
      sample.hasLine(startingWithAnyOf: "bindsym ", "set $mod ") ? .strong : nil
    })

  private init(dialect: BraceDialect, confidence: @escaping ContentTest) {
    var traits = FormatTraits(isTextual: true)
    traits.separatesByBlanks = true
    traits.wordForTrue = dialect.wordForTrue
    self.init(name: dialect.program, traits: traits, syntax: BraceSyntax(dialect: dialect), confidence: confidence)
  }
}
