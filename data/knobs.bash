# Completes the commands and options of knobs, and the keys of the file in question.

_knobs() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local index word subject=() operands=()
  for ((index = 1; index < ${#COMP_WORDS[@]}; index++)); do
    word=${COMP_WORDS[index]}
    case $word in
      -f | --file | --format | --schema | --key)
        [[ ${COMP_WORDS[index + 1]} == = ]] && ((index++))
        ((index++))
        [[ $word == --key ]] || subject+=("$word" "${COMP_WORDS[index]/#\~\//$HOME/}")
        ;;
      -*) ;;
      *) ((index < COMP_CWORD)) && operands+=("${word/#\~\//$HOME/}") ;;
    esac
  done
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

  local choices=
  case $previous:${#operands[@]}:${operands[0]-}:$current in
    -f:* | --file:* | --schema:*) ;;
    --format:*) choices='toml json yaml ini git keyfile systemd env spaced' ;;
    --key:1:*) _knobs_keys -f "${operands[0]}" "${subject[@]}"; return ;;
    --key:*) _knobs_keys "${subject[@]}"; return ;;
    *:-*) choices='--file --format --schema --key --json --dry-run --help --version' ;;
    *:1:get:* | *:1:set:* | *:1:unset:* | *:1:watch:*) _knobs_keys "${subject[@]}"; return ;;
    *:0::*) choices='get set unset list check watch fetch-schema log restore' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

# Keys come from a file, so they are compared as text: compgen -W would expand what is in them.
_knobs_keys() {
  local key
  COMPREPLY=()
  while IFS= read -r key; do
    printf -v key %q "$key"
    [[ $key == "$current"* ]] && COMPREPLY+=("$key")
  done < <("${COMP_WORDS[0]/#\~\//$HOME/}" list "$@" 2>/dev/null | sed -E 's/^(([^ "]|"([^"\\]|\\.)*")*).*/\1/')
}

complete -o default -F _knobs knobs
