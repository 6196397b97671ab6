"""PostgreSQL: three kinds of include, and the file that ALTER SYSTEM writes."""
from model import NUMBER, TEXT, Option, Program, settings_of, switch
from programs import run
from writer import GENERATED, Syntax

SYNTAX = Syntax(("{key} = {value}", "{key} = '{value}'\t# why", "{key} {value}", "{key}='{value}'"))
BOOLEAN = switch("on", "off", "true", "no")
OPTIONS = [
    Option("syslog_ident", TEXT, ("Syslog_Ident",)), Option("event_source", TEXT), Option("log_line_prefix", TEXT),
    Option("default_statistics_target", NUMBER), Option("enable_seqscan", BOOLEAN), Option("jit", BOOLEAN, ("JIT",)),
]


def generate(writer):
    lines = writer.lines(SYNTAX, OPTIONS, 7)
    if writer.maybe(0.4):
        file = writer.include(writer.lines(SYNTAX, OPTIONS, 3))
        writer.insert(lines, writer.choice([f"include '{file.name}'", f"include_if_exists = '{file}'"]))
    if writer.maybe(0.4):
        for _ in range(2):
            writer.include(writer.lines(SYNTAX, OPTIONS, 2), "conf.d")
        writer.insert(lines, "include_dir = 'conf.d'")
    if writer.maybe(0.3):
        altered = writer.line(SYNTAX, writer.choice(OPTIONS))
        writer.write(writer.main_file.with_name("postgresql.auto.conf"), [f"# {GENERATED}", altered])
    writer.write(writer.main_file, lines)


def read(file):
    names = [option.name for option in OPTIONS]
    return {name: run("postgres", "-C", name, "-D", file.parent, as_user=True)[0][:-1] for name in names}


PROGRAMS = [Program(
    "postgresql", "data/postgresql.conf", generate, read, settings_of(OPTIONS), weight=3, has_default_file=True,
    variables={"PGDATA": "~/data"})]
