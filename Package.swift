// swift-tools-version: 6.2

import PackageDescription

// All of them are linked into one program. KNOBS_TEST_TARGET picks one, so that only what that needs is built.
let tests: [Target] = [
  .testTarget(name: "BindingTests", dependencies: ["TestSupport"]),
  .testTarget(name: "DocumentTests", dependencies: ["TestSupport"]),
  .testTarget(name: "ManualTests", dependencies: ["TestSupport", "KnobsManual"]),
  .testTarget(name: "SchemaTests", dependencies: ["TestSupport", "KnobsSession"]),
  .testTarget(name: "StoreTests", dependencies: ["TestSupport", "KnobsStore"]),
  .testTarget(name: "CommandTests", dependencies: ["TestSupport", "KnobsCommands"]),
  .testTarget(name: "WindowTests", dependencies: ["TestSupport", "KnobsApp"]),
  .testTarget(name: "SessionTests", dependencies: ["TestSupport"]),
  .testTarget(name: "KeyringTests", dependencies: ["TestSupport", "KnobsKeyring", "KnobsPreferences"]),
  .testTarget(name: "LimitTests", dependencies: ["TestSupport"]),
]

let package: Package = Package(
  name: "Knobs",
  products: [
    .executable(name: "knobs", targets: ["knobs"]),
    .executable(name: "knobs-cli", targets: ["knobs-cli"]),
    .library(name: "KnobsBinding", targets: ["KnobsBinding"]),
    .library(name: "KnobsGtk", targets: ["KnobsGtk"]),
    .library(name: "KnobsStore", targets: ["KnobsStore"]),
    .library(name: "KnobsPreferences", targets: ["KnobsPreferences"]),
    .library(name: "KnobsKeyring", targets: ["KnobsKeyring"]),
  ],
  targets: [
    .systemLibrary(name: "CGLib", pkgConfig: "glib-2.0", providers: [.apt(["libglib2.0-dev"])]),
    .systemLibrary(name: "CGtk", pkgConfig: "gtk+-3.0", providers: [.apt(["libgtk-3-dev"])]),
    .systemLibrary(name: "CLibc"),
    .systemLibrary(name: "CSecret", pkgConfig: "libsecret-1", providers: [.apt(["libsecret-1-dev"])]),
    .systemLibrary(name: "CYaml", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"])]),
    .systemLibrary(name: "CZlib", pkgConfig: "zlib", providers: [.apt(["zlib1g-dev"])]),

    .target(name: "KnobsText"),
    .target(name: "KnobsBinding", dependencies: ["KnobsText"]),
    .target(name: "KnobsGLib", dependencies: ["CGLib", "KnobsText"]),
    .target(name: "KnobsDocument", dependencies: ["CLibc", "CYaml", "KnobsGLib"]),
    .target(name: "KnobsDescription", dependencies: ["KnobsDocument", "KnobsGLib"]),
    .target(name: "KnobsSchema", dependencies: ["KnobsDescription", "KnobsGLib"]),
    .target(name: "KnobsManual", dependencies: ["KnobsDescription", "KnobsGLib"]),
    .target(name: "KnobsForm", dependencies: ["KnobsBinding", "KnobsDescription", "KnobsGLib"]),
    .target(name: "KnobsStore", dependencies: ["KnobsForm"]),
    .target(name: "KnobsKeyring", dependencies: ["CSecret", "KnobsStore"]),
    .executableTarget(name: "knobs-embed"),
    .plugin(
      name: "EmbedCatalogue", capability: .buildTool(), dependencies: ["knobs-embed"], path: "Sources/EmbedCatalogue"),
    .target(
      name: "KnobsPrograms", dependencies: ["CZlib", "KnobsStore", "KnobsManual"], exclude: ["Catalogue/Samples"],
      plugins: ["EmbedCatalogue"]),
    .target(name: "KnobsUnlock", dependencies: ["KnobsPrograms"]),
    .executableTarget(name: "knobs-helper", dependencies: ["KnobsUnlock"]),
    .target(name: "KnobsGSettings", dependencies: ["KnobsStore"]),
    .target(name: "KnobsSession", dependencies: ["KnobsGSettings", "KnobsPrograms", "KnobsSchema"]),
    .target(name: "KnobsCommands", dependencies: ["KnobsSession"]),
    .executableTarget(name: "knobs-cli", dependencies: ["KnobsCommands"]),

    // Only from here on is GTK linked.
    .target(name: "KnobsGtk", dependencies: ["CGtk", "KnobsBinding", "KnobsGLib"]),
    .target(
      name: "KnobsResources", path: "Resources", resources: [.embedInCode("style.css"), .embedInCode("icon.png")]),
    .target(name: "KnobsPreferences", dependencies: ["KnobsGtk", "KnobsStore", "KnobsResources"]),
    .target(name: "KnobsApp", dependencies: ["KnobsCommands", "KnobsPreferences", "KnobsUnlock"]),
    .executableTarget(name: "knobs", dependencies: ["KnobsApp"]),
    .executableTarget(name: "knobs-gallery", dependencies: ["KnobsPreferences"]),
    .executableTarget(name: "knobs-bench", dependencies: ["KnobsApp"]),
    .executableTarget(name: "windowless-server", dependencies: ["KnobsStore"], path: "Tests/WindowlessServer"),
    .executableTarget(name: "real-file-edits", dependencies: ["KnobsStore"], path: "Tests/RealFiles"),

    // Discovery.swift must spell function types as the generated test list does, which is compiled in Swift 5 mode.
    .testTarget(
      name: "TestSupport", dependencies: ["KnobsGtk", "KnobsPrograms"], swiftSettings: [.swiftLanguageMode(.v5)]),
  ] + tests.filter { Context.environment["KNOBS_TEST_TARGET"] ?? $0.name == $0.name }
)

// SwiftPM compiles a module again only when a direct dependency changes. Code that uses a type of an indirect one
// would keep its old layout, and crash.
var reached: [String: [String]] = [:]
for target in package.targets {
  var names: Set<String> = []
  for case .byNameItem(let name, _) in target.dependencies { names.formUnion([name] + (reached[name] ?? [])) }
  reached[target.name] = names.sorted()
  if target.type != .system { target.dependencies = names.sorted().map { .byName(name: $0) } }
}
