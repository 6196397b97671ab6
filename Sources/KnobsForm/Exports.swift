@_exported import KnobsBinding

@_exported import protocol KnobsDocument.HasDefaults
