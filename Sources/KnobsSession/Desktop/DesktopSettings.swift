import KnobsDocument
import KnobsGLib
import KnobsGSettings
import KnobsPrograms
import KnobsStore

/// The look of the desktop and its default applications, as all the programs that are in use have them at one moment.
@MainActor
package struct DesktopSettings {
  /// What the programs have of one aspect.
  package struct Reading: Equatable {
    package var choice: String?
    /// The programs that have another value, and those that have none although the user has made a choice.
    package var differing: [Opinion] = []
    package var unset: [String] = []
  }

  package struct Opinion: Equatable {
    package let program: String
    package let choice: String
  }

  @MainActor
  private struct Place {
    let profile: Profile
    let keys: DesktopKeys
    let source: ConfigSource

    /// Nil if the program has no such key, or is not in use for it.
    func key(for aspect: DesktopAspect) -> DesktopKeys.Key? {
      guard let key = keys[aspect], !keys.needsFile || key.makesFile || source.store.state.value.fileExists else {
        return nil
      }
      guard profile.backend != nil else { return key }
      return key.paths.first.flatMap(source.value) == nil ? nil : key
    }

    /// With `orDefault`, also what a schema has.
    func choice(of aspect: DesktopAspect, orDefault: Bool = false) -> String? {
      guard let key = key(for: aspect), let path = key.paths.first.flatMap({ try? source.resolve($0) }) else {
        return nil
      }
      let effective = EffectiveValue(of: path, in: source, by: source.resolver()) { nil }
      let value = orDefault || effective.origin != .byDefault ? effective.value : nil
      return value.flatMap { key.choice(of: $0, for: aspect) }
    }
  }

  package let workspace: Workspace
  private var places: [Place] = []

  /// `programs` are those that are installed.
  package init(of programs: [Profile], in workspace: Workspace) {
    self.workspace = workspace
    for profile in programs {
      guard let keys = profile.desktop, let file = profile.file,
        let source = try? workspace.open(file, program: profile),
        (source.store.backend as? GSettingsBackend)?.isLasting != false
      else { continue }
      source.session?.reachOtherFiles()
      places.append(Place(profile: profile, keys: keys, source: source))
    }
    places.sort { $0.keys.rank < $1.keys.rank }
  }

  /// The programs that get a choice.
  package func programs(having aspect: DesktopAspect) -> [Profile] {
    places(having: aspect).map(\.profile)
  }

  /// The types of files and links that a default application is for, the main one first.
  package func types(of aspect: DesktopAspect) -> [String] {
    places.firstNonNil { $0.keys[aspect] }?.paths.compactMap(\.lastKey) ?? []
  }

  package func reading(of aspect: DesktopAspect) -> Reading {
    let own = places(having: aspect)
    var opinions = own.compactMap { place in
      place.choice(of: aspect).map { Opinion(program: place.profile.name, choice: $0) }
    }
    if aspect == .style { opinions += darkThemes }
    guard let choice = opinions.first?.choice else {
      return Reading(
        choice: own.firstNonNil { $0.choice(of: aspect, orDefault: true) ?? $0.key(for: aspect)?.fallback })
    }
    var reading = Reading(choice: choice)
    for place in own where !opinions.contains(where: { $0.program == place.profile.name }) {
      let usual = place.choice(of: aspect, orDefault: true) ?? place.key(for: aspect)?.fallback
      if let usual {
        opinions.append(Opinion(program: place.profile.name, choice: usual))
      } else {
        reading.unset.append(place.profile.name)
      }
    }
    reading.differing = opinions.filter { $0.choice != choice }.uniqued(by: \.program)
    return reading
  }

  /// What gives all programs a choice, but for those that are `spared`. They have yet to be asked.
  package func uncheckedPlan(choosing choice: String, for aspect: DesktopAspect, sparing spared: [String] = []) -> Plan
  {
    let own = places.filter { !spared.contains($0.source.store.backend.name) }
    var requests = own.flatMap { self.requests(choosing: choice, for: aspect, in: $0) }
    if aspect == .style {
      // Where a theme has a twin for the other style, its programs know no other way.
      let themes = InstalledThemes.widgets
      requests += own.flatMap { place in
        let twin = (place.choice(of: .theme) ?? reading(of: .theme).choice).flatMap {
          Self.twin(of: $0, isDark: choice == "dark", among: themes)
        }
        return twin.map { self.requests(choosing: $0, for: .theme, in: place) } ?? []
      }
    }
    var plan = workspace.uncheckedPlan(requests)
    plan.diffs.removeAll(where: \.isEmpty)
    return plan
  }

  /// Tells the running programs that a plan has changed to read their files again. Those that do not run need not.
  package func reload(after plan: Plan) {
    inBackground { [all = places(changedBy: plan).map { ($0.profile, $0.source.store.backend) }] in
      for (profile, backend) in all { try? profile.reload?.perform(for: backend, of: profile, isChecked: true) }
    }
  }

  package func programs(changedBy plan: Plan) -> [Profile] { places(changedBy: plan).map(\.profile) }

  private func places(having aspect: DesktopAspect) -> [Place] { places.filter { $0.key(for: aspect) != nil } }

  private func places(changedBy plan: Plan) -> [Place] {
    places.filter { place in plan.diffs.contains { $0.store === place.source.store } }
  }

  /// A theme that is dark by its name is so whatever the style.
  private var darkThemes: [Opinion] {
    places.filter { $0.choice(of: .theme).map(Self.isDark) == true }.map {
      Opinion(program: $0.profile.name, choice: "dark")
    }
  }

  private static func isDark(_ theme: String) -> Bool { theme.lowercased().hasSuffix("-dark") }

  private static func twin(of theme: String, isDark: Bool, among installed: [String]) -> String? {
    guard Self.isDark(theme) != isDark else { return nil }
    let wanted = (isDark ? theme + "-dark" : String(theme.dropLast("-dark".count))).lowercased()
    return installed.first { $0.lowercased() == wanted }
  }

  private func requests(choosing choice: String, for aspect: DesktopAspect, in place: Place) -> [EditRequest] {
    guard let key = place.key(for: aspect) else { return [] }
    // An application gets only those further types that it can open.
    let able = aspect.isApplication ? InstalledApplication(id: choice)?.mimeTypes ?? [] : nil
    let paths = key.paths.prefix(1) + key.paths.dropFirst().filter { able?.contains($0.lastKey ?? "") != false }
    return paths.map { EditRequest(.set(key.spelling(of: choice), as: .argument), at: $0, in: place.source) }
  }
}
