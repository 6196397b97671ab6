@_exported import CGtk
@_exported import KnobsBinding
