/// The preferences of Knobs itself.
struct AppConfig: Codable, Equatable {
  struct Profile: Codable, Equatable {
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

  enum Style: String, Codable, CaseIterable {
    case system, light, dark

    var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
  }

  struct Look: Codable, Equatable {
    var style: Style = .system
    /// Empty for the desktop's theme.
    var theme: String = ""
    var textScale: Double = 1
    var showKeys: Bool = false

    private enum CodingKeys: String, CodingKey {
      case style, theme
      case textScale = "text_scale"
      case showKeys = "show_keys"
    }
  }

  enum Saving: String, Codable, CaseIterable {
    case automatic, manual
  }

  struct Editing: Codable, Equatable {
    static let versionCounts: ClosedRange<Int> = 1...1000

    var save: Saving = .automatic
    var keepVersions: Int = 50
    var maskSecrets: Bool = true

    private enum CodingKeys: String, CodingKey {
      case save
      case keepVersions = "keep_versions"
      case maskSecrets = "mask_secrets"
    }
  }

  struct Server: Codable, Equatable {
    var address: String = "www.schemastore.org"
    var port: Int = 443
    var useTLS: Bool = true
    /// In seconds.
    var timeout: Int = 10

    var url: String {
      let host = address.contains(":") ? "[\(address)]" : address
      return (useTLS ? "https://" : "http://") + host + (port == (useTLS ? 443 : 80) ? "" : ":\(port)")
    }

    var catalogURL: String { url + "/api/json/catalog.json" }

    private enum CodingKeys: String, CodingKey {
      case address, port, timeout
      case useTLS = "use_tls"
    }
  }

  var profile: Profile = Profile()
  var appearance: Look = Look()
  var editing: Editing = Editing()
  var server: Server = Server()
}
