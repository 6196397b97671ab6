import FoundationEssentials
import KnobsDescription

/// A row for a length of time, typed as `45s` or `1h30m`. A bare number means seconds.
public struct DurationRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a duration. Its range also holds for the file; without one, it is any that is not negative.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, Duration>, in range: ClosedRange<Duration>? = nil,
    description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer<Duration>(through: .duration(in: range))
    let field = Field(row, keyPath, key: key, probes: Self.probes(in: range), presentation: text)
    body = AnyRow(field, control: .duration)
  }

  /// Makes a row for an optional duration, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, Duration?>, in range: ClosedRange<Duration>? = nil,
    description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer<Duration>(through: .duration(in: range)).optional
    let field = Field(row, keyPath, key: key, probes: Self.probes(in: range), isOptional: true, presentation: text)
    body = AnyRow(field, control: .duration)
  }

  private static func probes(in range: ClosedRange<Duration>?) -> [Duration] {
    let first = range?.lowerBound ?? .zero
    return [first, min(first + .seconds(86_400), range?.upperBound ?? .seconds(86_400))]
  }
}

/// A row for a time of day, typed as `07:30`.
public struct TimeRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a time of day.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, TimeOfDay>, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer(through: .timeOfDay)
    body = AnyRow(
      Field(row, keyPath, key: key, probes: Self.probes, presentation: text), control: .timeOfDay,
      pattern: .timeOfDay)
  }

  /// Makes a row for an optional time of day, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, TimeOfDay?>, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer(through: .timeOfDay).optional
    body = AnyRow(
      Field(row, keyPath, key: key, probes: Self.probes, isOptional: true, presentation: text), control: .timeOfDay,
      pattern: .timeOfDay)
  }

  private static var probes: [TimeOfDay] { [TimeOfDay(hour: 1, minute: 1), TimeOfDay(hour: 2, minute: 2)] }
}

/// A row for a point in time, which is typed in local time or picked from a calendar.
public struct DateRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  // What names `Date` is compiled into the app that uses it, so that no other program has to link Foundation.

  /// Makes a row for a date.
  @_alwaysEmitIntoClient
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, Date>, description: String? = nil, key: String? = nil) {
    self.init(title, required: keyPath, through: .date, help: description, key: key)
  }

  /// Makes a row for an optional date, which is nil while the field is empty.
  @_alwaysEmitIntoClient
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, Date?>, description: String? = nil, key: String? = nil)
  {
    self.init(title, optional: keyPath, through: .date, help: description, key: key)
  }

  @usableFromInline
  init<Moment: Codable & Equatable>(
    _ title: String, required keyPath: WritableKeyPath<Root, Moment>,
    through conversion: Conversion<Moment, String>, help: String?, key: String?
  ) {
    let row = SettingDescription(row: title, help: help, kind: .text)
    let text = ValueTransformer(through: conversion)
    body = AnyRow(Field(row, keyPath, key: key, presentation: text), control: .moment)
  }

  @usableFromInline
  init<Moment: Codable & Equatable>(
    _ title: String, optional keyPath: WritableKeyPath<Root, Moment?>,
    through conversion: Conversion<Moment, String>, help: String?, key: String?
  ) {
    let row = SettingDescription(row: title, help: help, kind: .text)
    let text = ValueTransformer(through: conversion).optional
    body = AnyRow(Field(row, keyPath, key: key, isOptional: true, presentation: text), control: .moment)
  }
}
