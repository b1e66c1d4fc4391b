#!/bin/sh
# check_library.sh GENERATOR COMMAND SET:TITLE... is `make check`. It compares the first KAT record of each algorithm
# of those sets with the published one, and signs with COMMAND unless that is empty. $RUN goes before each program.
# shellcheck disable=SC2086 # RUN is a command with its options
set -eu
absolute() { echo "$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"; }
generator=$(absolute "$1")
command=${2:+$(absolute "$2")}
shift 2
vectors=$PWD/unit_tests/vectors
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
case $(uname) in
Darwin) digest='shasum -a 256' ;;
*) digest=sha256sum ;;
esac

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

for set in "$@"; do
    awk -v set="${set%:*}" -v title="${set#*:}" '
        $1 == set && $3 == 10 { print set "-" $2, title "-" $2, $5 }
        $2 == "ssk" && $1 ~ "^" set "(_AES|_SHAKE)?$" { print $1, $1, $5 }
    ' "$vectors/kat-digests.tsv" "$vectors/snova-kat-digests.tsv" >rows
    [ -s rows ] || fail "no digest is known for ${set%:*}"
    while read -r name title expected; do
        routines=$($RUN "$generator" "$name" "$title" 1 </dev/null) || fail "$name"
        [ "$($digest <kat.rsp | cut -c 1-64)" = "$expected" ] || fail "$name does not give the known answer"
        echo "ok $name $routines"
        last=$name
    done <rows
done

if [ -n "$command" ]; then
    { $RUN "$command" keygen -a "$last" -o key && $RUN "$command" sign -k key.key rows &&
        $RUN "$command" verify -p key.pub rows; } >said 2>&1 || fail "pqov: $(cat said)"
    echo changed >>rows
    status=0
    $RUN "$command" verify -p key.pub rows >said 2>&1 || status=$?
    [ $status = 1 ] || fail "pqov verify gave status $status for a changed file"
    echo "ok pqov"
fi
echo "All checks passed"
