import KnobsPreferences

/// The pages of Knobs' own preferences.
@MainActor
enum AppForm {
  static var file: ConfigFile { ConfigFile(Desktop.configFolder + "/knobs/config.toml") }

  static func makeStore(file: ConfigFile = file, isLive: Bool) -> ConfigStore<AppConfig> {
    let test = ConnectionTest()
    let store = ConfigStore(
      defaults: AppConfig(), file: file, format: .toml, isLive: isLive, pages: [profile, appearance, server(test)])
    store.config.server.subscribe(test) { test, _, _ in test.forget() }
    return store
  }

  private static var profile: Page<AppConfig> {
    Page("Profile", icon: "avatar-default-symbolic") {
      Group("Your Name") {
        TextRow("First Name", \.profile.firstName)
        TextRow("Last Name", \.profile.lastName)
        TextRow("Full Name", \.profile.fullName, description: "Follows the two above, and they follow it")
      }
    }
  }

  private static var appearance: Page<AppConfig> {
    Page("Appearance", icon: "applications-graphics-symbolic") {
      Group("Look") {
        SegmentsRow(
          "Style", \.appearance.style, choices: AppConfig.Style.allCases, description: "Light or dark colours"
        ) {
          $0.title
        }
        ComboRow(
          "Theme", \.appearance.theme, choices: [""] + Appearance.installedThemes(), description: "For Knobs only"
        ) {
          $0.isEmpty ? "Desktop’s Theme" : $0
        }
      }
      Group("Text") {
        SliderRow(
          "Text Size", \.appearance.textScale, in: 0.75...2, step: 0.05, description: "Times the desktop’s text size")
        SwitchRow("Show Key Names", \.appearance.showKeys, description: "Each row shows its key in the file")
      }
    }
  }

  private static func server(_ test: ConnectionTest) -> Page<AppConfig> {
    Page("Server", icon: "network-server-symbolic") {
      Group("Schema Server") {
        TextRow(
          "Address", \.server.address, description: "Where the schema catalogue comes from",
          validate: HostName.validate)
        NumberRow("Port", \.server.port, in: 1...65535)
        SwitchRow("Use TLS", \.server.useTLS, description: "Encrypt the connection")
        NumberRow("Timeout", \.server.timeout, in: 1...120, description: "Seconds to wait for an answer")
      }
      Group("Check") {
        InfoRow("URL", isCopyable: true) { $0.server.url }
        ButtonRow("Connection", button: "Test", status: test.status) { test.run(against: $0.value.server) }
      }
    }
  }
}
