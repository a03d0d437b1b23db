#!/bin/sh
# Usage: base-image.sh SUITE MIRROR IMAGE
# Makes a Debian base for podman without an image registry, unless podman has it already.
set -eu
suite=$1
mirror=$2
image=$3

fail() { echo "make test-image: $*" >&2 && exit 1; }
[ "$(id -u)" = 0 ] || fail "debootstrap needs root: use sudo"
! podman image exists "$image" || exit 0

# Not /tmp, which is often mounted nodev or noexec.
root=$(mktemp -d /var/tmp/gauntlet-base-XXXXXX)
trap 'rm -rf --one-file-system "$root" "$root.tar"' EXIT
trap 'exit 1' HUP INT TERM
chmod 755 "$root"
echo "Making $image with debootstrap"
# In a mount namespace, so that no mount of its own outlasts it.
unshare --mount debootstrap --variant=minbase "$suite" "$root" ${mirror:+"$mirror"} >/dev/null ||
    fail "debootstrap could not make $suite: check BASE_SUITE and BASE_MIRROR"
tar --create --file "$root.tar" --directory "$root" --exclude '*.deb' --exclude './dev/*' .
podman import --quiet "$root.tar" "$image"
