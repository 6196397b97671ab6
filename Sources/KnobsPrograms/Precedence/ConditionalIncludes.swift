import KnobsDocument
import KnobsGLib
import KnobsStore

/// The files that a program reads only under a condition, such as git's for the repositories in one folder.
///
/// A key in such a file is named by the condition's table and its own key: `includeIf."gitdir:~/work/".user.email`.
package struct ConditionalIncludes {
  /// The names of a line's key, with `*` for the condition.
  private let pattern: [String]
  private let newFile: String

  /// Nil unless the profile says where a new one goes.
  package init?(of profile: Profile) {
    guard let key = profile.includes?.conditionalKeys.first, let newFile = profile.includes?.newFile else { return nil }
    (pattern, self.newFile) = (key.dottedNames, newFile)
  }

  /// The key of the line that names the file for a condition.
  package func line(for condition: String) -> ConfigPath {
    ConfigPath(pattern.map { .key($0 == "*" ? condition : $0) })
  }

  package func condition(of line: ConfigPath) -> String? {
    guard line.keys.count == pattern.count, line.isAmong([pattern.joined(separator: ".")]) else { return nil }
    return pattern.firstIndex(of: "*").map { line.keys[$0] }
  }

  package func key(_ inner: ConfigPath, under condition: String) -> ConfigPath {
    line(for: condition).parent.appending(inner)
  }

  /// Nil for a key of the main file.
  package func parts(of key: ConfigPath) -> (condition: String, inner: ConfigPath)? {
    let depth = pattern.count - 1
    guard key.steps.count > pattern.count, let last = pattern.last,
      let condition = condition(of: ConfigPath(key.steps.prefix(depth)).appending(.key(last)))
    else { return nil }
    return (condition, ConfigPath(key.steps.dropFirst(depth)))
  }

  /// Each condition that a file has, with the file that it leads to.
  package func files(in resolver: Resolver) -> [(condition: String, line: ConfigPath, path: String)] {
    resolver.includeLines.compactMap { line in
      condition(of: line.path).flatMap { condition in line.targets.last.map { (condition, line.path, $0) } }
    }
  }

  /// A path that nothing has yet. Of the condition it has only some letters and digits.
  package func newPath(for condition: String, besides taken: [String]) -> String? {
    let words = condition.lowercased().split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
    let name = String(words.last?.prefix(40) ?? "other")
    let paths = (1...1000).lazy.map { newFile.filling(["name": $0 == 1 ? name : "\(name)-\($0)"]).expandingVariables }
    return paths.compactMap { $0 }.first {
      !taken.contains($0) && !fileExists(at: $0) && destination(ofLink: $0) == nil
    }
  }
}
