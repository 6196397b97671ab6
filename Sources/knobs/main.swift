import Glibc
import KnobsApp
import KnobsCommands

exit(KnobsProgram.run(openWindow: AppWindows.run))
