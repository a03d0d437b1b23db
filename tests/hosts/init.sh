#!/bin/busybox sh
# shellcheck shell=sh
# The first process of a machine that boot.sh starts. It ends in switch_root, not chroot, in which
# the kernel refuses user namespaces.
set -eu
/bin/busybox --install -s /bin
while read -r module; do insmod "$module"; done </modules

share() { mount -t 9p -o "trans=virtio,version=9p2000.L,msize=512000,$1" "$2" "$3"; }
mkdir /new
share ro,cache=loose root /new
share cache=loose checkout /new/mnt
mount -t proc proc /new/proc
mount -t sysfs sysfs /new/sys
mount -t devtmpfs devtmpfs /new/dev
mkdir /new/dev/pts /new/dev/shm
mount -t devpts devpts /new/dev/pts
ln -s /proc/self/fd /new/dev/fd
for folder in dev/shm run tmp var/tmp; do mount -t tmpfs tmpfs "/new/$folder"; done
ip link set lo up
# For the tools that an unpacked root lacks.
mkdir /new/run/bin
cp /bin/busybox /new/run/bin
for tool in find grep reboot xargs; do ln -s busybox "/new/run/bin/$tool"; done

# shellcheck disable=SC2016 # PART comes from the kernel's command line
exec switch_root /new /bin/sh -c 'cd /mnt && tests/hosts/in-machine.sh "$PART" &&
    mkdir -p "passed/$PART"; /run/bin/reboot -f'
