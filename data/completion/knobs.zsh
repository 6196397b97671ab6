#compdef @program@
# Completes the commands and options of @program@, and the keys of the file in question. The program itself names them.

local -a typed candidates
typed=("${(@Q)words}")
typed=("${(@)typed/#\~\//$HOME/}")
candidates=(${(f)"$("$typed[1]" --complete $((CURRENT - 1)) "$typed[@]" 2>/dev/null)"})
compadd -a candidates && return
compset -P '--*='
_files
