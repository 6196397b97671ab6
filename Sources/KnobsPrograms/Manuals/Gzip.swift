import CZlib

extension [UInt8] {
  /// What these bytes of a gzip file hold. Nil if they are damaged, or hold more than `limit`.
  func gunzipped(limit: Int) -> [UInt8]? {
    let expectsGzipHeader: Int32 = 16
    var stream = z_stream()
    let size = Int32(MemoryLayout<z_stream>.size)
    guard inflateInit2_(&stream, MAX_WBITS + expectsGzipHeader, ZLIB_VERSION, size) == Z_OK else { return nil }
    defer { inflateEnd(&stream) }
    var packed = self
    return packed.withUnsafeMutableBufferPointer { input in
      (stream.next_in, stream.avail_in) = (input.baseAddress, uInt(clamping: input.count))
      var bytes: [UInt8] = []
      var chunk = [UInt8](repeating: 0, count: 1 << 16)
      var status = Z_OK
      while status == Z_OK, bytes.count <= limit {
        chunk.withUnsafeMutableBufferPointer { output in
          (stream.next_out, stream.avail_out) = (output.baseAddress, uInt(output.count))
          status = inflate(&stream, Z_NO_FLUSH)
        }
        bytes += chunk.dropLast(Int(stream.avail_out))
      }
      return status == Z_STREAM_END && bytes.count <= limit ? bytes : nil
    }
  }
}
