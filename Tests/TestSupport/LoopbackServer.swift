extension MainLoopCase {
  /// Serves the folder `www` of the scratch folder. `/endless` never ends, and `/stall` never answers.
  private static let server = """
    import http.server, os, time
    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/stall": return time.sleep(60)
            if self.path != "/endless": return super().do_GET()
            self.send_response(200)
            self.end_headers()
            while True: self.wfile.write(b" " * 65536)
    os.makedirs("www", exist_ok=True)
    os.chdir("www")
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
    """

  /// Starts a schema server, points Knobs' settings at it and returns it with its address. Its log is in `errors`.
  package func startSchemaServer(timeout: Int = 10) throws -> (server: Child, url: String) {
    let server = start(["/usr/bin/python3", "-c", Self.server])
    wait { server.output.hasSuffix("\n") }
    let port = server.output.dropLast()
    try write(
      "[server]\naddress = '127.0.0.1'\nport = \(port)\nuse_tls = false\ntimeout = \(timeout)\n",
      to: ".config/knobs/config.toml")
    return (server, "http://127.0.0.1:\(port)")
  }

  package static let smallSchema = #"""
    {"additionalProperties": false,
     "properties": {"port": {"type": "integer", "maximum": 9, "default": 8}, "mode": {"enum": ["a", "b", "c", "d"]}}}
    """#

  /// Serves a catalogue that lists the small schema for the files of `glob`, and returns the address of its server.
  package func serveCatalogue(_ glob: String, at name: String = "s.json") throws -> String {
    let url = try startSchemaServer().url
    let entry = #"{"name": "Web App", "fileMatch": ["\#(glob)"], "url": "\#(url)/\#(name)"}"#
    try write(#"{"schemas": [\#(entry)]}"#, to: "www/api/json/catalog.json")
    try write(Self.smallSchema, to: "www/s.json")
    return url
  }
}
