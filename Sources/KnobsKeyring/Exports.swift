@_exported import KnobsStore
