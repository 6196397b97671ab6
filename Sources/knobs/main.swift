import Glibc
import KnobsApp

exit(Knobs.run(Array(CommandLine.arguments.dropFirst())))
