#!/bin/sh
# Usage: on-debian-13.sh ROOT OUTPUT
# The README's two commands, on a copy of the checkout in a Debian 13 that starts with only apt,
# make and mount. They install the rest themselves, so this host has the network.
set -eu
root=$1
tree=/usr/src/gauntlet

[ "$(id -u)" = 0 ] || { echo "Only root can make and enter a Debian 13" >&2 && exit 1; }
.make/packages.sh roots
if [ ! -d "$root" ]; then
    rm -rf "$root.new"
    mmdebstrap --quiet --variant=apt --include=make,mount --dpkgopt=force-unsafe-io \
        --keyring=/usr/share/keyrings/debian-archive-keyring.gpg trixie "$root.new" "$DEBIAN_MIRROR"
    mv "$root.new" "$root"
fi
cp /etc/hosts /etc/resolv.conf "$root/etc"
mkdir -p "$root$tree"
find "$root$tree" -mindepth 1 -maxdepth 1 ! -name build -exec rm -r {} +
git ls-files -z --cached --others --exclude-standard | xargs -0 cp -a --parents -t "$root$tree"

# Not chroot, in which the kernel refuses user namespaces. The mounts end with the command.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount --pid --kill-child sh -ec '
        mount --bind "$0" "$0" && cd "$0"
        mount -t proc proc proc && mount --rbind /dev dev && mount --rbind /sys sys
        pivot_root . mnt && umount --lazy /mnt
        "$@"' "$root" env --ignore-environment --chdir "$tree" HOME=/root LANG=C.UTF-8 \
        PATH=/usr/sbin:/usr/bin TERM=xterm GAUNTLET_TEST_STRICT="${GAUNTLET_TEST_STRICT:-}" "$@"
}

# Ctrl-Q is typed once the console has drawn its key bar.
screen=$2/make-run.log
: >"$screen"
# shellcheck disable=SC2094 # it waits for what the other end writes
{
    until grep -qe '\^Q' -e '^ended' "$screen"; do sleep 1; done
    printf '\021'
} | {
    status=0
    inside script --quiet --return --command 'stty cols 100 rows 30 && make run' /dev/null ||
        status=$?
    printf '\nended\n'
    exit "$status"
} >"$screen" || { tail -n 30 "$screen" && exit 1; }
echo "make run: the console opened and closed"

if [ -n "${TESTS:-}" ]; then inside make test-e2e TESTS="$TESTS"; else inside make test; fi
