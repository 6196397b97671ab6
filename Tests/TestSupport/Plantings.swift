import KnobsDocument

/// A file with a secret at one place.
package struct Planting {
  package let format: ConfigFormat
  package let secret: String
  package let text: String

  /// The file has `port` at this key, with the value 80, unless it is broken.
  package let portKey: String

  /// Each place of each format, with names and secrets that the seed picks.
  package static func all(seed: Int) -> [Planting] {
    var random = SeededGenerator(seed: seed)
    return ConfigFormat.all.flatMap { format in
      let grammar = Grammar(of: format)
      return grammar.places.map { place in
        let secret = "Zq" + (0..<10).map { _ in random.pick(["a", "k", "x", "R", "7", "2"]) }.joined()
        let lines = place.replacing("NAME", with: random.pick(grammar.names)).replacing("SECRET", with: secret)
        return Planting(
          format: format, secret: secret, text: grammar.start + lines + "\n" + grammar.end, portKey: grammar.portKey)
      }
    }
  }
}

private struct Grammar {
  var (start, end, portKey) = ("port = 80\n", "", "port")
  var names = [
    "password", "PresharedKey", "STRIPE_KEY", "GITHUB_PAT", "API_KEY_2", "ACCESSTOKEN", "DB_PW", "NO_REPLY_PASSWORD",
    "MAX_API_TOKEN", "DBPASS", "storepass", "skey", "SSH_KEY", "DB_PASS_PROD", "PRIVATE_KEY_BASE64", "secretaccesskey",
    "SSH_HOST_KEY", "credentials_json",
  ]
  var places: [String] = []

  init(of format: ConfigFormat) {
    switch format.name {
    case "toml":
      addLines { #"\#($0) = "\#($1)""# }
      places += [
        "NAME = SECRET", "NAME = \"\"\"\nfirst\nSECRET\n\"\"\"", "NAME = [\n  \"x\",\n  \"SECRET\",\n]",
        "a = { NAME = 'SECRET' }", "[[a]]\nNAME = 'SECRET'", "env = [\"A=1\", \"NAME=SECRET\"]", "NAME = \"SECRET",
        "a = 1  # NAME = SECRET", "# NAME = \"\"\"\n# SECRET\n# \"\"\"", "[\"pg://u:SECRET@h\"]\na = 1",
        "[secrets]\ndb = 'SECRET'", "client-key-data = 'SECRET'", "NAME = ''  # SECRET",
        "[secrets]\n# db = 'SECRET'", "[secrets]\ndb = SECRET", "[secrets]\ndb = 'SECRET'\n[broken",
        "[secrets.db]\nurl = 'SECRET'",
        "api_keys = ['SECRET']", "NAME = { value = 'SECRET' }", "a = '${NAME:-SECRET}'",
        "a = 'Authorization:Bearer SECRET'",
        "a = '--token no        SECRET'", "t = { 'pg://u:SECRET@h' = 1 }",
        "services.secrets.github = 'SECRET'", "secrets.db_uri = 'SECRET'", "API_KEY_MAPS = 'SECRET9f3Kx'",
        "tls.key = 'SECRET'", "key = 'SECRET9f3Kx'", "[api_keys]\nmaps = 'SECRET'", "[passwords.prod]\ndb = 'SECRET'",
        "a = ['redis-server', '--requirepass', 'SECRET']", "a = 'mysqladmin -pSECRET ping'",
        "a = 'curl -u me:SECRET h'", "a = ['curl', '-u', 'me:SECRET']", "a = 'https://SECRET7@h/r'",
        "a = 'https://SECRET:x-oauth-basic@h'", "a = 'me:SECRET@proxy:8080'", "a = 'https://h/?a=1&key=SECRET'",
        "a = 'https://hooks.slack.com/services/T0/B0/SECRET'", "a = 'ghp_SECRETSECRET'", "a = 1  # ghp_SECRETSECRET",
      ]
    case "json":
      (start, end) = ("{\n\"port\": 80,\n", "\"z\": 1\n}\n")
      addLines(mark: "//") { #""\#($0)": "\#($1)","# }
      places += [
        #""NAME": SECRET,"#, #"/* "NAME": "SECRET", */"#, "/*\n \"NAME\": \"SECRET\",\n*/\n\"a\": 1,",
        #""NAME": /* SECRET */ "x","#, #""NAME": "x", /* SECRET */"#, #""a": {"NAME": "SECRET"}, "a": 1,"#,
        #""a": [{"NAME": "SECRET"}], "a": [],"#, #""env": ["NAME=SECRET"],"#, #""url": "pg:\/\/u:SECRET@h","#,
        "\"NAME\":\n  SECRET,", #""a": "{\"NAME\": \"SECRET\"}","#, #""a": [{"url": "pg://u:SECRET@h"}],"#,
      ]
    case "yaml":
      start = "port: 80\n"
      addLines { "\($0): \($1)" }
      places += [
        "NAME: |\n  first\n  SECRET", "NAME:\n- SECRET", "NAME: *SECRET", "NAME: !SECRET", "NAME: &SECRET",
        "env:\n  - NAME=SECRET", "a: &a\n  NAME: SECRET\nb:\n  <<: *a", "a:\n  NAME: SECRET\na: 1",
        "# NAME: |\n#   SECRET", "NAME: SECRET\n\tbroken", "NAME:\n- SECRET\n\tbroken", "a: run --NAME SECRET",
        "key: |\n  -----BEGIN RSA PRIVATE KEY-----\n  SECRET\n  -----END RSA PRIVATE KEY-----",
        "hook_webhook_url: SECRET",
        "a: |\n  cd /\n  NAME=SECRET run", "NAME: &x |\n  pg://u:p@h\n  SECRET\n  SECRET\ntoken: *x",
        "env:\n  - name: NAME\n    value: SECRET", "env:\n  - value: SECRET\n    name: NAME",
        "common: &c SECRET\npassword: *c", "command:\n  - --requirepass\n  - SECRET",
      ]
    case "shell", "env", "user-dirs":
      start = "port=80\n"
      addLines { "\($0)=\"\($1)\"" }
      places += ["export NAME=SECRET", "if true; then\n  NAME=SECRET\nfi", "NAME=\"SECRET", "NAME=SECRET run"]
    case "nginx":
      start = "port 80;\n"
      addLines { "\($0) \($1);" }
      places += [
        "a {\n  NAME SECRET;\n}", "NAME SECRET", "proxy_set_header Authorization \"Basic SECRET\";",
        "fastcgi_param DB_PASSWORD SECRET;", "set $db_password SECRET;", "proxy_set_header apikey SECRET;",
        "fastcgi_param \"DB_PASSWORD\" SECRET;",
      ]
    case "mpd", "i3status":
      let sign = format.name == "mpd" ? " " : " = "
      start = "port\(sign)\"80\"\n"
      addLines { "\($0)\(sign)\"\($1)\"" }
    case "libconfig", "picom":
      start = "port = 80;\n"
      addLines { "\($0) = \"\($1)\";" }
      places += ["a = { NAME = \"x\" \"SECRET\"; };", "/*\nNAME = \"SECRET\";\n*/"]
    case "kdl", "niri", "zellij":
      start = "port 80\n"
      addLines(mark: "//") { "\($0) \"\($1)\"" }
      places += ["a NAME=\"SECRET\"", "/- NAME \"SECRET\"", "a { NAME r#\"SECRET\"#; }", "/*\nNAME \"SECRET\"\n*/"]
    case "rofi":
      (start, end, portKey) = ("s {\nport: 80;\n", "}\n", "s.port")
      names = ["password", "client-key-data", "ACCESSTOKEN"]
      addLines(mark: "//") { "\($0): \"\($1)\";" }
    case "xresources":
      start = "port: 80\n"
      addLines(mark: "!") { "\($0): \($1)" }
      places += ["App*NAME: SECRET", "#define NAME SECRET"]
    case "mutt":
      (start, names) = ("set port = 80\n", ["imap_pass", "smtp_pass", "my_password"])
      addLines { "set \($0) = \"\($1)\"" }
      places += ["account-hook . 'set NAME=SECRET'", "set a=1 NAME=SECRET", "set smtp_url = smtps://u@h:SECRET@h"]
    case "tmux", "nano", "zathura", "readline", "ranger", "lf":
      let verb = format.name == "tmux" ? "set -g" : "set"
      start = "\(verb) port 80\n"
      addLines { "\(verb) \($0) \"\($1)\"" }
      places.append("bind x run 'NAME=SECRET go'")
    case _ where format.traits.keyStart == "-":
      (start, portKey) = ("--port=80\n", "--port")
      addLines { "--\($0)=\($1)" }
    case "pam-env", "mako", "i3blocks":
      start = "port=80\n"
      addLines { "\($0)=\($1)" }
    case _ where format.traits.separatesByBlanks:
      (start, names) = ("port 80\n", ["password", "PresharedKey", "ACCESSTOKEN"])
      addLines { "\($0) \($1)" }
    default:
      if format.traits.tableDepth > 0 { (start, portKey) = ("[s]\nport = 80\n", "s.port") }
      if ["git", "mpv", "wireguard", "ghostty"].contains(format.name) {
        names = ["password", "client-key-data", "ACCESSTOKEN"]
      }
      addLines { "\($0) = \($1)" }
      places += ["NAME = SECRET\n[broken", "NAME: SECRET"]
      if format.name == "ini" {
        places += ["env[DB_PASSWORD] = SECRET", "Password[$e] = SECRET", #"connection\1\apiKey = SECRET"#]
      }
    }
  }

  /// The places that every format has.
  private mutating func addLines(mark: String = "#", _ line: (String, String) -> String) {
    places += [
      line("NAME", "SECRET"),
      line("NAME", "SECRET") + "\n" + line("NAME", "x"),
      line("NAME", "x") + "\n" + line("NAME", "SECRET"),
      line("NAME", "x") + "  \(mark) old: SECRET",
      "\(mark) " + line("NAME", "SECRET") + "\n" + line("other", "x"),
      mark + line("NAME", "SECRET"),
      line("url", "pg://u:SECRET@h/db"),
      "\(mark) Try pg://u:SECRET@h\n" + line("other", "x"),
      line("options", "DB_PASSWORD=SECRET"),
    ]
  }
}
