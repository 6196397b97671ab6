import CGLib

extension [UInt8] {
  /// What these bytes of a gzip file hold. Nil if they are damaged, or hold more than `limit`.
  package func gunzipped(limit: Int) -> [UInt8]? {
    let packed = g_bytes_new(self, gsize(count))
    let source = g_memory_input_stream_new_from_bytes(packed)
    let converter = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP)
    let stream = g_converter_input_stream_new(source, converter)
    defer {
      g_object_unref(stream)
      g_object_unref(UnsafeMutableRawPointer(converter))
      g_object_unref(source)
      g_bytes_unref(packed)
    }
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while bytes.count <= limit {
      let length = g_input_stream_read(stream, &chunk, gsize(chunk.count), nil, nil)
      guard length > 0 else { return length == 0 ? bytes : nil }
      bytes += chunk[..<length]
    }
    return nil
  }
}
