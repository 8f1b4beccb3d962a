# Bash completion for ecotone. The choices come from the program, so they include your own presets.

_ecotone_presets() { "$1" list | sed -n 's/^  \([^ ]\+\).*/\1/p'; }
_ecotone_worlds() { "$1" list | sed -n 's/^\([a-z]*\): .*/\1/p'; }
_ecotone_examples() { "$1" list | sed -n '/^worlds in one file/,/^$/s/^  \([^ ]\+\).*/\1/p'; }

# Lists the parameters of the world whose preset is named on the command line. A FILE.c is left
# out, because listing it would build it.
_ecotone_parameters() {
    local world
    world=$("$1" list | awk -v words=" ${COMP_WORDS[*]} " \
        '/^[a-z]*: / { world = $1 } /^worlds in/ { world = "" }
         /^  [^ ]/ && index(words, " " $1 " ") { print world ? world : $1; exit }')
    [[ $world ]] && "$1" list "${world%:}" | sed -n 's/^  \([a-z_]*\) = .*/\1=/p'
}

_ecotone() {
    local program=${1%-mpi} word=$2 before=$3 commands command help choices
    commands=$("$program" --help | sed -n '/^Usage/,/^$/s/^  ecotone \([a-z]\+\).*/\1/p')
    ((COMP_CWORD > 1)) && command=$(grep -xF -e "${COMP_WORDS[1]}" <<<"$commands")
    help=$("$program" ${command:+"$command"} --help)

    if [[ $before == --set || $before == --vary ]]; then
        choices=$(_ecotone_parameters "$program")
        compopt -o nospace 2>/dev/null
    elif [[ $before == --from ]]; then
        choices=$(_ecotone_examples "$program")
    elif [[ $before =~ ^--[a-z-]+$ ]] && grep -q -e "^  $before [^ ]" <<<"$help"; then
        choices=$(sed -n "s/^  $before \([a-z]*|[a-z|]*\).*/\1/p" <<<"$help" | tr '|' '\n')
    elif [[ $word == -* ]]; then
        choices=$(sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' <<<"$help")
    elif [[ $command == @(list|verify|bench) ]]; then
        choices=$(_ecotone_worlds "$program"; _ecotone_examples "$program")
    elif [[ $command != @(plot|duel|new) ]]; then
        choices=$(_ecotone_presets "$program"; ((COMP_CWORD == 1)) && echo "$commands")
    fi

    # Avoid compgen, which would expand shell syntax in the file name of a preset.
    local choice
    COMPREPLY=()
    while IFS= read -r choice; do
        [[ $choice && $choice == "$word"* ]] && COMPREPLY+=("$(printf %q "$choice")")
    done <<<"$choices"
    return 0
}

complete -o default -F _ecotone ecotone ecotone-mpi
