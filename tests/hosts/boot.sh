#!/bin/sh
# Usage: boot.sh ARCHITECTURE KERNEL ROOT PROGRAM...
# Runs in-machine.sh under emulation, with no network. KERNEL is an unpacked Debian with a kernel
# and busybox. ROOT is the machine's file system, which it cannot change.
set -eu
architecture=$1
kernel=$2
root=$3
shift 3
# In the order of loading. Those that a kernel has built in are not found.
modules='virtio virtio_ring virtio_pci_legacy_dev virtio_pci_modern_dev virtio_pci netfs fscache
    9pnet 9pnet_virtio 9p'

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
umask 022
mkdir -p "$work/initramfs/bin" "$work/checkout/build"
cp "$kernel/bin/busybox" "$work/initramfs/bin"
cp tests/hosts/init.sh "$work/initramfs/init"
for module in $modules; do
    find "$kernel/lib/modules" -name "$module.ko" \
        -exec cp -t "$work/initramfs" {} \; -printf '/%f\n'
done >"$work/initramfs/modules"
(cd "$work/initramfs" && find . | cpio --quiet --create --format newc) >"$work/initramfs.cpio"

cp -R README.md docs payloads profiles tests "$work/checkout"
cp "$@" "$work/checkout/build"
echo "${TESTS:-}" >"$work/checkout/build/chosen-tests"

case $architecture in
x86_64) machine='-machine q35 -cpu Nehalem' console=ttyS0 ;;
aarch64) machine='-machine virt -cpu cortex-a72' console=ttyAMA0 ;;
esac

# With -icount the machine's clock counts instructions, so that no run times out for being emulated.
# That allows a machine one processor, and so each part has a machine of its own.
boot() {
    share=local,security_model=none,multidevs=remap
    # shellcheck disable=SC2086 # a list of words
    "qemu-system-$architecture" $machine -accel tcg -icount shift=1 -m 3G -nodefaults -nic none \
        -display none -serial stdio -no-reboot \
        -kernel "$kernel"/boot/vmlinuz-* -initrd "$work/initramfs.cpio" \
        -append "console=$console quiet panic=-1 cryptomgr.notests PART=$1" \
        -virtfs "$share,mount_tag=root,readonly=on,path=$root" \
        -virtfs "$share,mount_tag=checkout,path=$work/checkout" </dev/null 2>&1 |
        sed -u "s/\r//; s|^|[$1] |"
}

parts=${TESTS:+chosen}
: "${parts:=${PARTS:-cases-1/2 cases-2/2 libraries tracing}}"
for part in $parts; do boot "$part" & done
wait
for part in $parts; do [ -d "$work/checkout/passed/$part" ] || exit 1; done
