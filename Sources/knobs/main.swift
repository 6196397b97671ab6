import Glibc
import KnobsApp
import KnobsCommands

exit(Program.run(openWindow: Windows.run))
