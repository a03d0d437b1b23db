#!/bin/sh
# Usage: dist.sh NAME ARCHIVE
# In a git checkout it packs the tracked files, as they are now; the same files give the same bytes.
set -eu
name=$1
archive=$2

files=$(mktemp)
trap 'rm -f "$files"' EXIT
if [ -e .git ]; then
    git ls-files -z >"$files"
    time=$(git log -1 --format=%ct)
else
    find Makefile README.md docs payloads profiles src tests .[!.]* -name __pycache__ -prune -o \
        -type f -print0 >"$files"
    time=$(stat -c %Y Makefile)
fi
LC_ALL=C sort -z -o "$files" "$files"
mkdir -p "$(dirname "$archive")"
tar --create --file "$archive" --use-compress-program 'gzip -9n' --format gnu \
    --owner 0 --group 0 --numeric-owner --mode a+rX,go-w --mtime "@${SOURCE_DATE_EPOCH:-$time}" \
    --transform "s|^|$name/|S" --null --files-from "$files"
echo "Made $archive"
