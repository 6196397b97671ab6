// swift-format-ignore-file: AlwaysUseLowerCamelCase, NeverUseImplicitlyUnwrappedOptionals

// Making a widget aborts the program while GTK is not started, and Knobs starts it late, for the sake of command lines.
// So these shadow the functions that make a builder, with the same signatures.

/// Starts GTK if nothing has yet, and makes an empty builder.
public func gtk_builder_new() -> UnsafeMutablePointer<GtkBuilder>! {
  startGtk()
  return CGtk.gtk_builder_new()
}

/// Starts GTK if nothing has yet, and builds the interface in a file.
public func gtk_builder_new_from_file(_ path: UnsafePointer<gchar>!) -> UnsafeMutablePointer<GtkBuilder>! {
  startGtk()
  return CGtk.gtk_builder_new_from_file(path)
}

/// Starts GTK if nothing has yet, and builds the interface in a resource.
public func gtk_builder_new_from_resource(_ path: UnsafePointer<gchar>!) -> UnsafeMutablePointer<GtkBuilder>! {
  startGtk()
  return CGtk.gtk_builder_new_from_resource(path)
}

/// Starts GTK if nothing has yet, and builds the interface in a text.
public func gtk_builder_new_from_string(_ text: UnsafePointer<gchar>!, _ length: gssize)
  -> UnsafeMutablePointer<GtkBuilder>!
{
  startGtk()
  return CGtk.gtk_builder_new_from_string(text, length)
}

private func startGtk() {
  MainActor.assumeIsolated { GtkRuntime.require() }
}
