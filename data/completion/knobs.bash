# Completes the commands and options of knobs, and the keys of the file in question. knobs itself names them.

_knobs() {
  local words=("${COMP_WORDS[@]/#\~\//$HOME/}") candidate
  COMPREPLY=()
  # Keys come from a file, so they are compared as text: compgen -W would expand what is in them.
  while IFS= read -r candidate; do
    printf -v candidate %q "$candidate"
    [[ $candidate == "${COMP_WORDS[COMP_CWORD]#=}"* ]] && COMPREPLY+=("$candidate")
  done < <("${words[0]}" --complete "$COMP_CWORD" "${words[@]}" 2>/dev/null)
}

complete -o default -F _knobs knobs knobs-cli
