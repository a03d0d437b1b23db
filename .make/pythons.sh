#!/bin/sh
# Prints the path of a Python of that version for the tests, and first installs it from conda-forge
# if it is not there. The folder is one that every user can read, since root's runs belong to nobody.
# Usage: pythons.sh VERSION
set -eu
version=$1
folder=${GAUNTLET_TEST_PYTHONS:-/var/tmp/gauntlet-test-pythons}
prefix=$folder/$version
umask 022

fail() { echo "$*" >&2 && exit 1; }

install_it() {
    command -v micromamba >/dev/null || fail "needs micromamba, to install Python $version"
    [ -w "$folder" ] || fail "cannot write to $folder: set GAUNTLET_TEST_PYTHONS to another folder"
    exec 9>"$folder/lock"
    flock 9
    [ ! -e "$prefix/complete" ] || return 0
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" \
        --override-channels --channel conda-forge "python=$version" >&2 ||
        fail "micromamba could not install Python $version"
    chmod -R a+rX "$prefix"
    touch "$prefix/complete"
}

mkdir -p "$folder"
# Anyone can make a folder of this name, and the tests run what is in it. In a user namespace root
# has another number, but still owns /.
case $(stat -c %u "$folder") in
"$(id -u)" | "$(stat -c %u /)") ;;
*) fail "$folder belongs to another user: set GAUNTLET_TEST_PYTHONS to a folder of your own" ;;
esac
[ -e "$prefix/complete" ] || install_it
echo "$prefix/bin/python"
