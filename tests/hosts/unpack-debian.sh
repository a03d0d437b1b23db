#!/bin/sh
# Usage: unpack-debian.sh FOLDER ARCHITECTURE PACKAGE...
# Unpacks Debian 12's packages, with all that they depend on. None of their scripts is run, so this
# works for any architecture. A folder that already has those packages is kept.
set -eu
folder=$1
architecture=$2
shift 2

[ "$(cat "$folder.packages" 2>/dev/null)" != "$*" ] || exit 0
rm -rf "$folder" "$folder.packages"
echo "Unpacking Debian 12 for $architecture in $folder"
for name in bin sbin lib; do
    mkdir -p "$folder.new/usr/$name"
    ln -sfn "usr/$name" "$folder.new/$name"
done
mmdebstrap --quiet --variant=extract --architectures="$architecture" --include="$*" \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg --skip=check/empty \
    bookworm "$folder.new" "$DEBIAN_MIRROR"
mv "$folder.new" "$folder"
echo "$*" >"$folder.packages"
