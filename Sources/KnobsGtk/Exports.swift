@_exported import CGtk
@_exported import KnobsBinding

@_exported import enum KnobsGLib.MainLoop
