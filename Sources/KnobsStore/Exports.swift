@_exported import KnobsForm

@_exported import enum KnobsGLib.MainLoop
