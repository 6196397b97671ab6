import TestSupport

final class ProgramWindowTests: SessionCase {
  private func labels(among wanted: String...) -> [String] {
    nodes.filter { $0.role == "label" && wanted.contains($0.name) }.map(\.name)
  }

  func testPagesKeepTheirOrderAndOnEachWhatIsSetComesFirst() throws {
    try installKettle()
    try write("include=none\n", to: kettleFile)
    let knobs = launch("-p", "kettle")
    see("Manual: kettle.conf(5)")
    XCTAssertEqual(nodes.filter { $0.role == "list item" }.map(\.name), ["Heating", "Pouring"])
    XCTAssertEqual(labels(among: "Spout", "Include"), ["Include", "Spout"])
    XCTAssertNil(read("runs"))
    click("Show Only What Is Set")
    wait { labels(among: "Spout", "Include") == ["Include"] }
    close(knobs)
  }

  func testACommentedKeyThatTheManualLacksComesAfterThoseThatItHas() throws {
    try installKettle()
    try write("# lid=open\ninclude=none\n", to: kettleFile)
    let knobs = launch("-p", "kettle")
    see("Manual: kettle.conf(5)")
    XCTAssertEqual(nodes.filter { $0.role == "list item" }.map(\.name), ["Heating", "Pouring", "General"])
    close(knobs)
  }

  func testAnObjectionStandsAtItsRowUntilItIsUndoneOrOverruled() throws {
    try installKettle()
    let knobs = launch("-p", "kettle", "--key", "spout")
    type("lava\n")
    see("Kettle refuses this: spout=lava")
    click("Include")
    type("none\n")
    click("Undo Spout")
    wait { read(kettleFile) == "include=none\n" }
    see("Saved, checked by Kettle · applies at the next start")
    click("Spout")
    type("lava\n")
    click("Save Anyway")
    see("Saved, but not checked")
    close(knobs)
    XCTAssertEqual(read(kettleFile), "include=none\nspout=lava\n")
  }

  func testClosingOverAnObjectionAsks() throws {
    try installKettle()
    let knobs = launch("-p", "kettle", "--key", "spout")
    type("lava")
    press("ctrl+w")
    see("Your changes are not saved")
    click("Discard")
    expectCleanExit(of: knobs)
    XCTAssertNil(read(kettleFile))
  }

  func testAddKeyCompletesAndWarnsOfAKeyThatTheManualLacks() throws {
    try installKettle()
    let knobs = launch("-p", "kettle", "--key", "spout")
    click("New Key in General")
    type("istl")
    see("whistle")
    press("Down", "Return")
    wait { read(kettleFile) == "whistle=true\n" }
    click("New Key in General")
    type("haet\n")
    see("did you mean heat?")
    close(knobs)
  }

  func testWithoutItsManualTheWindowSaysWhatWouldHelp() throws {
    try installKettle()
    try FileManager.default.removeItem(atPath: path(".local/share/man"))
    try write("heat=1\n", to: kettleFile)
    let knobs = launch(kettleFile)
    see("Install kettle.conf(5)")
    see("Heat")
    close(knobs)
  }
}
