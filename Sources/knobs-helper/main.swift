import Glibc
import KnobsUnlock

exit(RootHelper.run(arguments: Array(CommandLine.arguments.dropFirst())))
