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
    case $0:${BASH_SOURCE-} in
    *generate_KAT.sh:*) sh "$0" --own-shell "$@" ;;
    *generate_KAT.sh) sh "$BASH_SOURCE" --own-shell ;;
    *) sh ./generate_KAT.sh --own-shell ;; # a plain sh does not tell a sourced file where it is
    esac
else
    set -eu
    if [ $# -gt 1 ]; then
        sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
        [ "$2" = --help ] || exit 2
        exit
    fi
    CDPATH='' cd -- "$(dirname -- "$0")"
    unset PROJ
    make=${MAKE:-make}
    instances=${KAT_INSTANCES:-$($make -s --no-print-directory instances)}
    jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)

    partial=KAT.partial.$$
    if [ -e build ]; then
        trap 'rm -rf "$partial"' EXIT
    else
        trap 'rm -rf "$partial" build' EXIT
    fi
    trap 'exit 1' HUP INT TERM

    for instance in $instances; do
        echo "Building $instance"
        $make -s --no-print-directory -j"$jobs" PROJ="$instance" "build/$instance/PQCgenKAT_sign"
        mkdir -p "$partial/$instance"
        (cd "$partial/$instance" && ${KAT_EMULATOR-} "../../build/$instance/PQCgenKAT_sign" "${KAT_RECORDS:-100}")
    done
    # KAT/ changes only once every instance has succeeded.
    for folder in "$partial"/*; do
        mkdir -p "KAT/${folder##*/}"
        mv -f "$folder"/* "KAT/${folder##*/}"
    done
    echo "The known answers are in $PWD/KAT"
fi
