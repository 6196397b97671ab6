import CGLib
import Glibc
import KnobsText

/// Knobs' own catalogue, which lies in `share/locale` beside the folder of the running program.
package enum Localization {
  private static let domain: String = "knobs"

  private static let binding: Void = {
    let program = String(taking: g_file_read_link("/proc/self/exe", nil))
    bindtextdomain(domain, program.folder.folder + "/share/locale")
    bind_textdomain_codeset(domain, "UTF-8")
    TranslationCatalog.install(
      text: { english in
        // With no translation, the result is the argument, which must still be there.
        english.withCString { String(borrowing: g_dgettext(domain, $0)) }
      },
      plural: { one, many, count in
        one.withCString { one in
          many.withCString { String(borrowing: g_dngettext(domain, one, $0, count.magnitude)) }
        }
      })
  }()

  /// Lets messages follow the locale that the program has set.
  package static func useCatalogue() { binding }

  /// Makes messages, and nothing else, follow the environment; or be English.
  package static func speak(english: Bool = false) {
    setlocale(LC_MESSAGES, english ? "C" : "")
    bind_textdomain_codeset("libc", "UTF-8")
    useCatalogue()
  }
}
