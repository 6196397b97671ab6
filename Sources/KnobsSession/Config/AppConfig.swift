import KnobsText

/// The preferences of Knobs itself.
package struct AppConfig: Codable, Equatable {
  package struct Profile: Codable, Equatable {
    var firstName: String = ""
    var lastName: String = ""

    /// The first word is the first name, and the rest the last name.
    var fullName: String {
      get { [firstName, lastName].filter { !$0.isEmpty }.joined(separator: " ") }
      set {
        let words = newValue.split(whereSeparator: \.isWhitespace)
        firstName = words.first.map(String.init) ?? ""
        lastName = words.dropFirst().joined(separator: " ")
      }
    }

    private enum CodingKeys: String, CodingKey {
      case firstName = "first_name"
      case lastName = "last_name"
    }
  }

  package enum Style: String, Codable, CaseIterable {
    case system, light, dark

    var title: String {
      switch self {
      case .system: tr("System")
      case .light: tr("Light")
      case .dark: tr("Dark")
      }
    }
  }

  package struct AppearanceSettings: Codable, Equatable {
    package var style: Style = .system
    /// Empty for the desktop's theme.
    package var theme: String = ""
    package var textScale: Double = 1
    package var showKeys: Bool = false

    private enum CodingKeys: String, CodingKey {
      case style, theme
      case textScale = "text_scale"
      case showKeys = "show_keys"
    }
  }

  enum Saving: String, Codable, CaseIterable {
    case automatic, manual
  }

  package struct Editing: Codable, Equatable {
    var save: Saving = .automatic
    var keepVersions: Int = 50
    var maskSecrets: Bool = true

    private enum CodingKeys: String, CodingKey {
      case save
      case keepVersions = "keep_versions"
      case maskSecrets = "mask_secrets"
    }
  }

  package struct Server: Codable, Equatable {
    var address: String = "www.schemastore.org"
    var port: Int = 443
    var useTLS: Bool = true
    /// In seconds.
    var timeout: Int = 10

    var url: String {
      let host = address.contains(":") ? "[\(address)]" : address
      let (scheme, usualPort) = useTLS ? ("https", 443) : ("http", 80)
      return "\(scheme)://\(host)" + (port == usualPort ? "" : ":\(port)")
    }

    var catalogURL: String { url + "/api/json/catalog.json" }

    private enum CodingKeys: String, CodingKey {
      case address, port, timeout
      case useTLS = "use_tls"
    }
  }

  var profile: Profile = Profile()
  package var appearance: AppearanceSettings = AppearanceSettings()
  var editing: Editing = Editing()
  package var server: Server = Server()
}
