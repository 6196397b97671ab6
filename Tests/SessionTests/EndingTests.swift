import TestSupport

/// The window is ended from outside in each state in which a save can wait. The edit is then in the file or a draft.
final class EndingTests: SessionCase {
  private enum Ending: CaseIterable {
    case terminated, hungUp, displayLost
  }

  private let file = "d/a.ini"
  private let original = "spout=thin\nlid=shut\n"

  /// Leaves the window with `spout` changed to "lava" and not saved, and ends it in each way. `mend` takes away
  /// what stood in the way, after which the next window must be able to save the draft.
  private func expectEditSurvives(
    arguments: [String] = [], environment: [String: String] = [:], outlivesSignals: Bool = false,
    prepare: () throws -> Void = {}, edit: () throws -> Void, mend: () throws -> Void = {},
    finish: () throws -> Void = {}
  ) throws {
    for ending in Ending.allCases {
      try? FileManager.default.removeItem(atPath: path("d"))
      try write(original, to: file)
      try prepare()
      let command = [product("knobs"), file, "--key", "spout"] + arguments
      // GDK warns of a lost display.
      let knobs = launch(command: command, environment: environment.merging(["G_DEBUG": ""]) { $1 })
      try edit()
      XCTAssertEqual(read(file)?.contains("lava"), false, "\(ending)")
      end(knobs, by: ending, killing: outlivesSignals)
      XCTAssertEqual(read(file)?.contains("lava"), false, "\(ending)")
      XCTAssertEqual(drafts.map(mode), ["600"], "\(ending)")

      try mend()
      let next = launch(command: command)
      click("Restore Draft")
      try finish()
      wait(for: "the draft of a window that was \(ending)") { read(file)?.hasPrefix("spout=lava\n") == true }
      close(next)
      XCTAssertEqual(drafts, [], "\(ending)")
    }
  }

  private var drafts: [String] {
    run(["find", ".", "-name", "*.draft"]).output.split(separator: "\n").map(String.init)
  }

  /// A program that goes on waiting for its save is killed, as a session manager would do.
  private func end(_ knobs: Child, by ending: Ending, killing: Bool) {
    let search = ["xdotool", "search", "--onlyvisible", "--pid", "\(knobs.id)"]
    switch ending {
    case .terminated: knobs.signal(SIGTERM)
    case .hungUp: knobs.signal(SIGHUP)
    case .displayLost: run(["xdotool", "windowkill", String(run(search).output.prefix { $0.isNumber })])
    }
    if killing {
      wait { run(search).output.isEmpty }
      knobs.signal(SIGKILL)
    }
    wait(for: "the window to end") { !knobs.isRunning }
  }

  private func enterLava(until notice: String) {
    type("lava\n")
    see(notice)
  }

  func testWhileItsProgramRefusesAnEdit() throws {
    try installKettle()
    try expectEditSurvives(arguments: ["-p", "kettle"]) {
      enterLava(until: "Kettle refuses this")
    } finish: {
      click("Save Anyway")
    }
  }

  func testWhileItsCheckRuns() throws {
    try installKettle()
    let check = path("bin/kettle")
    try expectEditSurvives(arguments: ["-p", "kettle"], outlivesSignals: true) {
      try write("#!/bin/sh\nexec sleep 10\n", to: "bin/kettle")
      chmod(check, 0o755)
    } edit: {
      enterLava(until: "to check the file")
    } mend: {
      try write("#!/bin/sh\n", to: "bin/kettle")
    }
  }

  func testInAConflict() throws {
    try expectEditSurvives {
      type("lava")
      try write("spout=wide\nlid=open\n", to: file)
      see("Another program set")
    }
  }

  func testWhileTheFileIsBroken() throws {
    try expectEditSurvives {
      type("lava")
      try write("[broken\n", to: file)
      see("Nothing is saved until")
      press("Return")
    } mend: {
      try write(original, to: file)
    }
  }

  func testWhileTheFileIsReadOnly() throws {
    try expectEditSurvives {
      chmod(path(file), 0o444)
    } edit: {
      enterLava(until: "kept in this window")
    } mend: {
      chmod(path(file), 0o644)
    }
  }

  func testInManualMode() throws {
    try write("[editing]\nsave = 'manual'\n", to: ".config/knobs/config.toml")
    try expectEditSurvives {
      enterLava(until: "Unsaved")
    } finish: {
      press("ctrl+s")
    }
  }

  func testWhileAWordIsHalfTyped() throws {
    try expectEditSurvives {
      type("lava")
      wait { run(["grep", "-rl", "lava", ".state"]).status == 0 }
    }
  }

  func testWhileItsSchemaRefusesTheText() throws {
    let rule = #"{"if": {"properties": {"spout": {"const": "lava"}}}, "then": {"required": ["heat"]}}"#
    try expectEditSurvives(arguments: ["--schema", "rule.json"]) {
      try write(rule, to: "rule.json")
    } edit: {
      enterLava(until: "Save Anyway")
    } finish: {
      click("Save Anyway")
    }
  }

  func testWhileANewTableLacksARequiredKey() throws {
    let table = #"{"properties": {"a": {"type": "string"}, "b": {"type": "string"}}, "required": ["a", "b"]}"#
    try write(#"{"properties": {"t": \#(table)}}"#, to: "schema.json")
    for ending in Ending.allCases {
      try write("x = 1\n", to: "a.toml")
      let knobs = launch("a.toml", "--key", "t.a", environment: ["G_DEBUG": ""])
      enterLava(until: "not saved yet")
      end(knobs, by: ending, killing: false)
      XCTAssertEqual(read("a.toml"), "x = 1\n")
      let next = launch("a.toml")
      click("Restore Draft")
      see("t.b: This must be set")
      click("B")
      type("rock\n")
      wait { read("a.toml") == "x = 1\n\n[t]\na = \"lava\"\nb = \"rock\"\n" }
      close(next)
    }
  }

  func testWhileTheHistoryCannotBeWritten() throws {
    try expectEditSurvives {
      try? FileManager.default.removeItem(atPath: path(".state"))
      try write("", to: ".state")
    } edit: {
      enterLava(until: "the present text cannot be kept")
    } mend: {
      unlink(path(".state"))
    }
  }

  func testWhileAnotherProgramHasTheLock() throws {
    var lock: Child?
    try expectEditSurvives(outlivesSignals: true) {
      lock = start(["flock", "--no-fork", "d", "sh", "-c", "echo locked; exec sleep 600"])
      wait { lock?.output.isEmpty == false }
      enterLava(until: "Waiting for another program to unlock")
    } mend: {
      lock?.signal(SIGKILL)
    }
  }

  func testWhileAnotherProgramIsWriting() throws {
    var writer: Child?
    try expectEditSurvives(outlivesSignals: true) {
      writer = start(["sh", "-c", "exec 3>>\(file); echo open; exec sleep 600"])
      wait { writer?.output.isEmpty == false }
      enterLava(until: "finish writing")
    } mend: {
      writer?.signal(SIGKILL)
    }
  }

  func testWhileTheDiskIsSlow() throws {
    let slowDisk = ["LD_PRELOAD": buildFaults(), "KNOBS_SLOW_WHILE": path("d/slow")]
    try expectEditSurvives(environment: slowDisk, outlivesSignals: true) {
      try write("", to: "d/slow")
      enterLava(until: "Waiting for the disk")
    }
  }
}
