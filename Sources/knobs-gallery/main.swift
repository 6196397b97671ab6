import KnobsPreferences

let application: Application = Application(id: "org.knobs.Gallery")

let patterns: [(title: String, page: @MainActor () -> Widget)] = [
  ("Controls in Step", controlsInStep),
  ("Many Observers", manyObservers),
  ("A Struct", aStruct),
  ("Collections", collections),
  ("Links", links),
  ("Transforms", transforms),
  ("Full Name", fullName),
  ("Any Property", anyProperty),
  ("Your Own Controls", yourOwnControls),
  ("Async", asyncValues),
  ("Preferences", preferences),
  ("A Terminal", terminal),
]

@MainActor
func terminal() -> Widget {
  let open = Button("Open Terminal") { application.open(terminalWindow(in: application)) }
  return page("A whole app's preferences, saved as knobs/terminal.toml in your config folder.", ["Terminal": open])
}

@MainActor
func galleryWindow() -> Window {
  let (stack, sidebar) = (Widget(adopting: gtk_stack_new()), Widget(adopting: gtk_stack_sidebar_new()))
  gtk_stack_sidebar_set_stack(sidebar.cast(), stack.cast())
  for (title, makePage) in patterns {
    let page = makePage()
    gtk_stack_add_titled(stack.cast(), page.pointer, title, title)
  }
  let content = Box(row: [sidebar], spacing: 0)
  content.append(stack, expands: true)
  gtk_widget_show_all(content.pointer)
  return Window(title: "Knobs Gallery", content: content)
}

// `knobs-gallery terminal` opens a terminal's window, also in a gallery that is running already.
var hasLaunched: Bool = false
application.onLaunch { launch in
  if hasLaunched, launch.arguments.contains("terminal") { application.open(terminalWindow(in: application)) }
  hasLaunched = true
}
application.run {
  CommandLine.arguments.contains("terminal") ? terminalWindow(in: application) : galleryWindow()
}
