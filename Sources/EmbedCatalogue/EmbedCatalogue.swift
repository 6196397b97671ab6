import Foundation
import PackagePlugin

/// Compiles the entries in a target's folder `Catalogue` into it, so that none has to be listed anywhere.
@main
struct EmbedCatalogue: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let folder = target.directoryURL.appending(path: "Catalogue")
    let names = try FileManager.default.contentsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(".toml") }
    let entries = names.sorted().map { folder.appending(path: $0) }
    let output = context.pluginWorkDirectoryURL.appending(path: "ShippedEntries.swift")
    return [
      .buildCommand(
        displayName: "Embedding the catalogue", executable: try context.tool(named: "knobs-embed").url,
        arguments: ([output] + entries).map(\.path), inputFiles: entries, outputFiles: [output])
    ]
  }
}
