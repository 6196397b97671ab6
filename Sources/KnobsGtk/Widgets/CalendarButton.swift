import KnobsText

/// A button beside a date field, which opens a calendar. Picking a day keeps the field's time of day.
package final class CalendarButton: Widget {
  private let text: @MainActor () -> String
  private let pick: @MainActor (String) -> Void

  /// `text` is what the field holds, and `pick` gets what it should hold.
  package init(
    showing text: @autoclosure @escaping @MainActor () -> String, pick: @escaping @MainActor (String) -> Void
  ) {
    self.text = text
    self.pick = pick
    super.init(adopting: makeWidget(gtk_button_new))
    showIcon("x-office-calendar-symbolic", name: ControlStrings.chooseDate)
    on("clicked") { [weak self] in self?.present() }
  }

  private func present() {
    let shown = TimestampFormat.time(of: text()).flatMap(TimestampFormat.localText) ?? ""
    let day = shown.prefix { $0 != " " }
    let calendar = Widget(adopting: makeWidget(gtk_calendar_new))
    let numbers = day.split(separator: "-").compactMap { guint($0) }
    if numbers.count == 3 {
      gtk_calendar_select_month(calendar.cast(), numbers[1] - 1, numbers[0])
      gtk_calendar_select_day(calendar.cast(), numbers[2])
    }
    let column = Box(column: [calendar])
    let popover = Popover(column, at: self)
    // GTK also selects a day when the month is turned, so selecting one cannot be what picks it.
    let finish: Action = { [pick, weak calendar, weak popover] in
      guard let calendar else { return }
      pick(Self.selectedDay(in: calendar) + shown.dropFirst(day.count))
      popover?.dismiss()
    }
    calendar.on("day-selected-double-click", finish)
    column.append(Button(ControlStrings.setDate, action: finish).styled("suggested-action"))
    popover.present()
  }

  private static func selectedDay(in calendar: Widget) -> String {
    var (year, month, day): (guint, guint, guint) = (0, 0, 0)
    gtk_calendar_get_date(calendar.cast(), &year, &month, &day)
    let parts = [("000\(year)", 4), ("0\(month + 1)", 2), ("0\(day)", 2)]
    return parts.map { digits, width in digits.suffix(width) }.joined(separator: "-")
  }
}
