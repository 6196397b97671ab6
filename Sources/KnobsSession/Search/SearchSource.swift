import KnobsGLib
import KnobsPrograms
import KnobsStore

/// A file whose settings are searched.
package struct SearchSource: Hashable, Sendable {
  package let path: String
  /// The ID of the program whose main file it is.
  package let program: String?
  /// The format and the schema that the user has chosen for it.
  var choices: String = ""

  /// The file of each installed program, whether or not it exists, and all others that can be found.
  ///
  /// It also gives the files and folders that would have to change for that to be different.
  @MainActor
  static func all() -> (sources: [SearchSource], dependencies: [String]) {
    let programs = Catalogue.shared.installed
    var finder = ConfigFinder(fileLimit: 1000)
    let found =
      finder.find(configFolder: Folders.config, home: Folders.home) + RememberedFiles.recent().filter(fileExists)
    let mains = programs.compactMap { profile in profile.file.map { SearchSource(path: $0.path, program: profile.id) } }
    var sources = (mains + found.map { SearchSource(path: $0, program: nil) }).uniqued { ConfigFile($0.path).realPath }
    sources.removeAll { source in programs.contains { $0.file(replacing: source.path) != nil } }
    let choices = RememberedFiles.choices()
    for index in sources.indices { sources[index].choices = choices[ConfigFile(sources[index].path).realPath] ?? "" }
    let folders = (programs.flatMap(\.possibleFiles) + FileIdentifier().namedFiles).map(\.folder.nearestExisting)
    return (sources, (finder.visited + folders + [RememberedFiles.path]).uniqued())
  }
}
