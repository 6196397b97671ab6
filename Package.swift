// swift-tools-version: 6.2

import PackageDescription

let package: Package = Package(
  name: "Knobs",
  products: [
    .library(name: "KnobsBinding", targets: ["KnobsBinding"]),
    .library(name: "KnobsGtk", targets: ["KnobsGtk"]),
  ],
  targets: [
    .systemLibrary(name: "CGLib", pkgConfig: "gio-2.0", providers: [.apt(["libglib2.0-dev"])]),
    .systemLibrary(name: "CGtk", pkgConfig: "gtk+-3.0", providers: [.apt(["libgtk-3-dev"])]),
    .target(name: "KnobsBinding"),
    .target(name: "KnobsDocument"),
    .target(name: "KnobsGtk", dependencies: ["CGLib", "CGtk", "KnobsBinding"]),
  ]
)
