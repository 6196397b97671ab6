import Glibc
import KnobsCommands

exit(Program.run())
