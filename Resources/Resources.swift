/// The files of this folder, which are compiled into the program so that it needs nothing beside it.
package enum Resources {
  package static var styleSheet: String { String(decoding: PackageResources.style_css, as: UTF8.self) }
  package static var icon: [UInt8] { PackageResources.icon_png }
}
