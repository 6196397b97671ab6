"""The programs under test, by the ID of their entry in the catalogue."""
from families import flat, git, mpv, openssh, postgresql, samba, sections, shell, tmux, units

FAMILIES = (openssh, git, mpv, tmux, samba, postgresql, shell, units, sections, flat)
PROGRAMS = {program.id: program for family in FAMILIES for program in family.PROGRAMS}
