import KnobsDocument
import KnobsGLib
import KnobsStore

extension Profile {
  /// Reads all that the program reads along with a file, whose `document` stands in for what it has on the disk.
  ///
  /// With a `key`, only that can be asked about. Nil if the program has no includes.
  package func precedence(around file: ConfigFile, holding document: ConfigDocument, about key: ConfigPath? = nil)
    -> LinePrecedence?
  {
    guard let includes else { return nil }
    func walk(from main: String) -> IncludeWalker {
      IncludeWalker(from: main, rules: includes, own: (file.realPath, document), about: key)
    }
    let found = possibleMains(of: file).lazy.map(walk).first(where: \.hasMetOwnFile) ?? walk(from: file.path)
    let topSection = top.map { ConfigPath([.key($0)]) }
    return LinePrecedence(
      of: found.assignments, rules: includes, format: document.format, top: topSection, warnings: found.warnings)
  }

  /// Whether the program comes to read a file when it starts from `main`, if only under a condition.
  func includes(_ realPath: String, from main: String, in format: ConfigFormat) -> Bool {
    guard var rules = includes else { return false }
    rules.keys += rules.conditionalKeys
    let own = (realPath, ConfigDocument(emptyIn: format))
    return IncludeWalker(from: main, rules: rules, own: own, about: .root).hasMetOwnFile
  }

  /// The files that may include this one, or have it as a drop-in.
  private func possibleMains(of file: ConfigFile) -> [String] {
    let folder = file.path.folder
    var mains = folder.hasSuffix(".d") ? [String(folder.dropLast(2))] : []
    if let usual = self.file, usual.realPath != file.realPath {
      mains += [folder, folder.folder].map { $0 + "/" + usual.path.fileName }
      mains.append(usual.path)
    }
    return mains.uniqued()
  }
}
