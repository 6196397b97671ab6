/// How much a file's content speaks for a format.
enum FormatConfidence: Comparable {
  case possible, likely, strong, certain
}

/// Tells a file's format by its content.
package enum FormatDetector {
  /// It may be a foreign one. Nil if the content tells nothing at all.
  package static func format(of bytes: [UInt8]) -> ConfigFormat? {
    guard let sample = FormatSample(bytes) else { return nil }
    let candidates = ConfigFormat.all.compactMap { format in
      format.confidence(sample).map { (format: format, confidence: $0) }
    }
    let fitting = candidates.filter { !sample.activeLines.isEmpty || findsDefaults(in: bytes, as: $0.format) }
    let likeliest = fitting.max { $0.confidence < $1.confidence }
    let isProven = likeliest.map { outweighsForeignSigns($0.format, $0.confidence, in: sample) } ?? false
    if !isProven, let reason = sample.foreignReason { return .foreign(reason) }
    return likeliest?.format == .yaml && sample.onlyLooksLikeYAML ? .foreign(.statements) : likeliest?.format
  }

  private static func findsDefaults(in bytes: [UInt8], as format: ConfigFormat) -> Bool {
    (try? ConfigDocument(bytes: bytes, format: format))?.commentedDefaults.isEmpty == false
  }

  private static func outweighsForeignSigns(
    _ format: ConfigFormat, _ confidence: FormatConfidence, in sample: FormatSample
  ) -> Bool {
    guard sample.interpreter == nil || format == .shell else { return false }
    return confidence >= .strong
      || (!format.traits.isTextual && (try? format.syntax.parse(sample.text))?.value.isScalar == false)
  }
}
