@_exported import KnobsGtk
@_exported import KnobsStore
