import TestSupport

final class LibraryUserTests: MainLoopCase {
  func testStoreReloadsAndSavesUnderAnAsyncMainWithNoDisplay() throws {
    let server = start([product("windowless-server"), try write("port = 1 # mine\n")])
    wait { read() == "port = 1 # mine\nrestarts = 1\n" }
    try write("port = 2\nrestarts = 1\n")
    wait { read() == "port = 2\nrestarts = 2\n" }
    try write("port = 0\n")
    wait { !server.isRunning }
    XCTAssertEqual([server.output, server.errors], ["1\n2\n0\n", ""])
  }
}
