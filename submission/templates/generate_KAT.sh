#!/bin/sh
# Writes the known-answer files of every instance into KAT/, beside this script.
#
# Run it or source it. It takes no arguments, and these settings from the environment:
#   KAT_INSTANCES='Is Ip_pkc'   only these instances
#   KAT_RECORDS=10              only the first records of the 100
#   KAT_EMULATOR=qemu-aarch64   runs the programs that a cross compiler made
#   CC CFLAGS CPPFLAGS LDFLAGS  as for make

# The work has a shell of its own, so that sourcing neither changes nor ends the caller's.
# shellcheck disable=SC3028,SC2128
if [ "${1-}" != --own-shell ]; then
    case ${BASH_SOURCE+bash}:${ZSH_EVAL_CONTEXT-}:/$0 in
    bash:*)
        (return 0 2>/dev/null) || exec sh "$0" --own-shell run "$@"
        sh "$BASH_SOURCE" --own-shell sourced "$@"
        ;;
    *file:/*generate_KAT.sh) sh "$0" --own-shell sourced "$@" ;;
    */generate_KAT.sh) exec sh "$0" --own-shell run "$@" ;;
    *) sh ./generate_KAT.sh --own-shell sourced "$@" ;; # a plain sh does not tell a sourced file where it is
    esac
else
    set -eu
    # A sourced file inherits its caller's arguments, so there only --help counts.
    if [ "${3-}" = --help ] || { [ "$2" = run ] && [ $# -gt 2 ]; }; then
        sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
        [ "$3" = --help ] || exit 2
        exit
    fi
    CDPATH='' cd -- "$(dirname -- "$0")"
    unset PROJ
    make=${MAKE:-make}
    instances=${KAT_INSTANCES:-$($make -s --no-print-directory instances)}
    jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
    # shellcheck disable=SC2086
    set -- $instances
    if [ $# -eq 0 ]; then
        echo "generate_KAT.sh: KAT_INSTANCES names no instance; unset it for all of them" >&2
        exit 2
    fi

    # Runs a command in a folder. In the background, or a signal would have to wait for its end.
    run_in() {
        (cd "./$1" && shift && exec "$@") &
        child=$!
        wait "$child"
        child=
    }
    child='' partial=''
    trap 'rm -rf "$partial"' EXIT
    trap '[ -z "$child" ] || { kill "$child" && wait "$child"; } 2>/dev/null || :; exit 1' HUP INT QUIT TERM

    # Each run builds in its own folder, starting from a copy of what make has built here.
    partial=$(mktemp -d KAT.partial.XXXXXX)
    [ ! -d build ] || cp -Rp build/. "$partial/build"
    for instance; do
        echo "Building $instance"
        out=$partial/build/$instance
        # shellcheck disable=SC2086
        run_in . $make -s --no-print-directory -j"$jobs" PROJ="$instance" OUT="$out" "$out/PQCgenKAT_sign"
        mkdir -p "$partial/KAT/$instance"
        # shellcheck disable=SC2086
        run_in "$partial/KAT/$instance" ${KAT_EMULATOR-} "$PWD/$out/PQCgenKAT_sign" "${KAT_RECORDS:-100}"
    done
    # KAT/ changes only once every instance has succeeded, and then without interruption.
    trap '' HUP INT QUIT TERM
    for folder in "$partial"/KAT/*; do
        mkdir -p "KAT/${folder##*/}"
        mv -f "$folder"/* "KAT/${folder##*/}"
    done
    echo "The known answers are in $PWD/KAT"
fi
