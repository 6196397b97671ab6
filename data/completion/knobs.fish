# Completes the commands and options of @program@, and the keys of the file in question. The program itself names them.

function __@program@_candidates
    set -l before (commandline --current-process --tokenize --cut-at-cursor)
    set -l after (commandline --current-process --tokenize)
    set -l current (commandline --current-token)
    set -l index (count $before)
    # The file may be named behind the cursor.
    set -l skipped (test -n "$current"; and echo 2; or echo 1)
    set -l words (string replace --regex -- '^~/' $HOME/ $before "$current" $after[(math $index + $skipped)..])
    set -l candidates ($words[1] --complete $index $words 2>/dev/null)
    set -l pattern (string escape --style=regex -- "$current")
    set -q candidates[1]
    and string match --regex --entire -- "^$pattern" $candidates
    or __fish_complete_path "$current"
end

complete --command @program@ --no-files --arguments '(__@program@_candidates)'
