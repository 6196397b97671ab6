@_exported import KnobsBinding
