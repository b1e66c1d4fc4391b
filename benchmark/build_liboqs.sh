#!/bin/sh
# Builds liboqs 0.13 for this CPU, from the source that its makers ship in the oqs-sys crate, into the folder $1.
set -eu

for tool in cargo cmake; do
    command -v $tool >/dev/null || { echo "Building liboqs needs $tool." >&2; exit 1; }
done
algorithms='SIG_ml_dsa_44'
for set in Is Ip III V; do
    algorithms="$algorithms;SIG_uov_ov_$set;SIG_uov_ov_${set}_pkc;SIG_uov_ov_${set}_pkc_skc"
done

mkdir -p "$1/src"
cd "$1"
# Configured a second time, liboqs drops its AVX2 code without a word.
rm -rf objects
: >src/lib.rs
cat >Cargo.toml <<'MANIFEST'
[package]
name = "fetch-liboqs"
version = "0.0.0"
edition = "2021"

[dependencies]
oqs-sys = { version = "=0.11.0", default-features = false }

[workspace]
MANIFEST

echo "Building liboqs in $1" >&2
# With its own flags, whatever libpqov is being built with.
unset CFLAGS CPPFLAGS LDFLAGS MAKEFLAGS DESTDIR
{
    cargo vendor --respect-source-config vendor &&
        cmake -S vendor/oqs-sys/liboqs -B objects -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PWD" \
            -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=ON -DOQS_BUILD_ONLY_LIB=ON -DOQS_DIST_BUILD=OFF \
            -DOQS_OPT_TARGET=native -DOQS_MINIMAL_BUILD="$algorithms" &&
        cmake --build objects --parallel "$(getconf _NPROCESSORS_ONLN)" &&
        cmake --install objects
} >log 2>&1 || { tail -n 20 log >&2; exit 1; }
touch built
