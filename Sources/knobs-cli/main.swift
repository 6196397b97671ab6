import Glibc
import KnobsCommands

exit(KnobsProgram.run())
