import CGLib
import Glibc

/// What the process knows of its user.
package enum Environment {
  /// A variable; empty if it is not set.
  package static subscript(name: String) -> String {
    String(borrowing: g_getenv(name))
  }

  package static var accountName: String { String(borrowing: g_get_user_name()) }

  /// The home folder of the user's account, whatever HOME says.
  static var accountHome: String { home(ofAccount: getuid()) ?? "/" }

  static func home(ofAccount user: uid_t) -> String? {
    let path = String(borrowing: getpwuid(user)?.pointee.pw_dir)
    return path.isAbsolutePath ? path : nil
  }

  /// What the locale puts before a fraction. GTK sets the locale when it starts.
  package static var decimalSeparator: Character {
    String(borrowing: localeconv()?.pointee.decimal_point).first ?? "."
  }
}
