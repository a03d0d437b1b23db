#!/bin/sh
# Installs the Debian packages that the named groups need. Elsewhere, lists them.
set -eu

libraries='libseccomp-dev libyaml-dev libjansson-dev libpcre2-dev libncurses-dev libedit-dev libmicrohttpd-dev libcmark-dev libarchive-dev'
science='python3-numpy python3-pandas python3-scipy tzdata'
analysis='python3-matplotlib python3-sympy python3-jinja2'
deployment='python3-yaml python3-seccomp mandoc'
targets='python3-restrictedpython python3-asteval python3-simpleeval'

packages_of() {
    case $1 in
    build) echo "gcc libc6-dev pkg-config python3-dev $libraries" ;;
    run) echo "$science $analysis" ;;
    test) echo "$science $analysis libcmocka-dev python3-pytest python3-pytest-xdist tmux bubblewrap procps $deployment $targets" ;;
    bench) echo "$science $analysis tmux bubblewrap $targets" ;;
    deb) echo "binutils dpkg-dev" ;;
    image) echo "podman runc debootstrap python3-pytest" ;;
    roots) echo "mmdebstrap debian-archive-keyring" ;;
    machines) echo "qemu-system-x86 qemu-system-arm cpio" ;;
    cross) echo "gcc-aarch64-linux-gnu qemu-user python3.11" ;;
    fuzz) echo "clang libclang-rt-dev" ;;
    lint) echo "libcmocka-dev clang-format clang-tidy shellcheck python3-flake8 python3-mypy" ;;
    *) echo "packages.sh: no group called $1" >&2 && exit 2 ;;
    esac
}

wanted=$(for group; do packages_of "$group"; done | tr ' ' '\n' | sort -u | xargs)

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. Gauntlet needs the like of: $wanted"
    exit 0
fi

# shellcheck disable=SC2086 # a list of words
present=" $(dpkg-query -W -f '${db:Status-Status} ${Package}\n' $wanted 2>/dev/null |
    sed -n 's/^installed //p' | xargs) "
missing=
for package in $wanted; do
    case $present in *" $package "*) ;; *) missing="$missing $package" ;; esac
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing Debian packages${sudo:+ through sudo}:$missing"
# shellcheck disable=SC2086 # a list of words
if ! $sudo sh -c 'apt-get update -qq; DEBIAN_FRONTEND=noninteractive exec \
        apt-get install -y -qq --no-install-recommends "$@"' sh $missing; then
    echo "Could not install them. As root, run: apt-get install$missing" >&2
    exit 1
fi
