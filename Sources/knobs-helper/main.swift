import Glibc
import KnobsUnlock

exit(Helper.run(arguments: Array(CommandLine.arguments.dropFirst())))
