import CGLib

package enum WallClock {
  /// Seconds since 1970.
  package static var now: Int { g_get_real_time() / 1_000_000 }

  /// The local date and time for seconds since 1970, as in `2024-05-27 07:32:00` or in another format of `strftime`.
  package static func localText(of seconds: Int, as format: String = "%Y-%m-%d %H:%M:%S") -> String {
    guard let date = g_date_time_new_from_unix_local(seconds) else { return "" }
    defer { g_date_time_unref(date) }
    return String(taking: g_date_time_format(date, format))
  }
}

/// Tells how much time has passed since it was made.
package struct Stopwatch: Sendable {
  private let start: Int = g_get_monotonic_time()

  package init() {}

  package var elapsed: Duration { .microseconds(g_get_monotonic_time() - start) }
}
