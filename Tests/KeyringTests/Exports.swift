// The generated list of tests must see the overloads in Discovery.swift.
@_exported import TestSupport
