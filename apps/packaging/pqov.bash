# Bash completion for pqov. Commands, options and their choices come from the program itself.
# shellcheck shell=bash

_pqov() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} program=${1/#\~\//$HOME/} choices
    # Bash parts --format=der into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        choices="$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p') --help --version"
    else
        case $before in
        -a | --algorithm) choices=$("$program" list | sed '1d; s/ .*//') ;;
        --variant) choices=$("$program" list | sed -n '1d; s/ .*//; s/^[a-z]*-.*[A-Z0-9][a-z]*-\([a-z][a-z-]*\)$/\1/p' | sort -u) ;;
        --format | --oid | --require)
            choices=$("$program" help "${COMP_WORDS[1]}" 2>/dev/null | sed -n "s/^ *$before \(N|\)*\([^ ]*\).*/\2/p" | tr '|' ' ')
            ;;
        --*-env) choices=$(compgen -e) ;;
        *)
            # With no reply, bash completes file names.
            [[ $word == -* ]] &&
                choices=$("$program" help "${COMP_WORDS[1]}" 2>/dev/null | sed -n 's/^  [- ].[, ] \(--[a-z-]*\).*/\1/p')
            ;;
        esac
    fi
    # shellcheck disable=SC2207 # No choice has a space, and the bash of macOS has no mapfile.
    COMPREPLY=($(compgen -W "${choices-}" -- "$word"))
}

complete -o default -F _pqov pqov
