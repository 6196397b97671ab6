import KnobsDocument

extension Setting {
  /// A value as the user would call it.
  func label(for value: ConfigValue) -> String {
    if case .choice(let choices, _) = control {
      let title = choices.first { $0.value == value }?.title ?? (value == .null ? "Not set" : value.plainText)
      return title.count > 60 ? title.prefix(59) + "…" : title
    }
    return value.bool.map { $0 ? "On" : "Off" } ?? value.list?.map(label).joined(separator: ", ") ?? value.plainText
  }

  /// The default as the user would call it, if there is one that is short and may be shown.
  var defaultLabel: String? {
    guard !isSecret, defaultValue?.table == nil, let text = defaultValue.map(label), (1...60).contains(text.count)
    else { return nil }
    return text.contains(where: \.isNewline) ? nil : text
  }
}

extension FileSetting {
  /// What is known about the setting that its control does not show: its state, its default and its range.
  var facts: String? {
    var parts = isDeprecated ? ["Deprecated"] : []
    if isNull {
      parts.append("Set to null")
    } else if isSet {
      parts += defaultLabel.map { ["Default: \($0)"] } ?? []
    } else if isCommentedOut {
      parts.append("Commented out" + (hint.map { ": \($0)" } ?? ""))
    } else if currentValue == nil {
      // An empty text field says "Not set" by itself.
      let saysSo = variant.kind == .text || control.name == "combo"
      parts.append(
        isPending || variant.kind == .table ? "Not set" : saysSo ? "Default unknown" : "Not set, default unknown")
    }
    let limits: (String?, String?) =
      switch control {
      case .integer(let range, _):
        (
          range.lowerBound > Int32.min ? "\(range.lowerBound)" : nil,
          range.upperBound < Int32.max ? "\(range.upperBound)" : nil
        )
      case .decimal(let range, _): (Self.limit(range.lowerBound), Self.limit(range.upperBound))
      default: (nil, nil)
      }
    if case .decimal(let range, _) = control, variant.excludes(range.lowerBound) || variant.excludes(range.upperBound) {
      parts += limits.0.map { [(variant.excludes(range.lowerBound) ? "More than " : "At least ") + $0] } ?? []
      parts += limits.1.map { [(variant.excludes(range.upperBound) ? "Less than " : "At most ") + $0] } ?? []
      return parts.joined(separator: " · ")
    }
    switch limits {
    case (let least?, let most?): parts.append("From \(least) to \(most)")
    case (let least?, nil): parts.append("At least \(least)")
    case (nil, let most?): parts.append("At most \(most)")
    case (nil, nil): break
    }
    return parts.isEmpty ? nil : parts.joined(separator: " · ")
  }

  private static func limit(_ number: Double) -> String? {
    number.isFinite ? Conversion.decimal(separator: Toolkit.decimalSeparator).format(number) : nil
  }
}
