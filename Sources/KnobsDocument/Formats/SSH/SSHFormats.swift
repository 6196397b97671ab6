extension ConfigFormat {
  package static let ssh: ConfigFormat = ConfigFormat(
    name: "ssh", syntax: SSHSyntax(isServer: false),
    confidence: { sample in
      let hasHost = sample.hasLine(startingWith: "host ")
      let hasKeyword = ["hostname ", "identityfile ", "user ", "proxyjump "].contains(
        where: sample.hasLine(startingWith:))
      return hasHost && hasKeyword && !sample.hasBraces ? .strong : nil
    })

  package static let sshd: ConfigFormat = ConfigFormat(
    name: "sshd", syntax: SSHSyntax(isServer: true),
    confidence: { sample in
      let keywords = ["permitrootlogin ", "usepam ", "subsystem sftp", "allowusers "]
      return keywords.contains(where: sample.hasLine(startingWith:)) ? .strong : nil
    })

  private init(name: String, syntax: SSHSyntax, confidence: @escaping ContentTest) {
    var traits = syntax.lines.dialect.traits
    traits.blockKeys = syntax.isServer ? [] : ["Host"]
    self.init(name: name, traits: traits, syntax: syntax, confidence: confidence)
  }
}
