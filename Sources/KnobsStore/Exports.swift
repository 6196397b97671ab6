@_exported import KnobsForm
