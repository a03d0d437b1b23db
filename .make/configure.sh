#!/bin/sh
# Finds the libraries and the interpreter to embed; writes config.mk and config.h.
# Usage: configure.sh BUILD PYTHON LINK
set -eu
build=$1
python=$2
link=$3
libraries='libseccomp yaml-0.1 jansson libpcre2-8 ncursesw libedit libmicrohttpd libcmark libarchive'

fail() { echo "configure: $*" >&2 && exit 1; }
# An unchanged file keeps its time, so that nothing is rebuilt.
update() {
    cat >"$1.$$" && if cmp -s "$1.$$" "$1"; then rm "$1.$$"; else mv "$1.$$" "$1"; fi
}
# Warnings in other people's headers are not ours to fix.
as_system() { sed -E 's/(^| )-I/\1-isystem /g; s/ ?-D_(XOPEN|DEFAULT)_SOURCE[^ ]*//g'; }

case $(${CC:-cc} -dumpmachine) in
*musl*) fail "musl is not supported: Gauntlet needs glibc 2.34 or later" ;;
esac
if [ -z "$python" ]; then
    version=$(pkg-config --modversion python3-embed) ||
        fail "pkg-config has no python3-embed: install Python's development files, or set PYTHON"
    python=$(pkg-config --variable=prefix python3-embed)/bin/python$version
fi
ask() { "$python" -I -c "import sys, sysconfig; v = sysconfig.get_config_var; print($1)"; }
facts=$(ask '"%d.%d" % sys.version_info[:2], "%d.%d.%d" % sys.version_info[:3], v("LDVERSION"),
    sys.base_prefix, v("LIBDIR"), v("INCLUDEPY"), v("LIBPL"), v("MULTIARCH") or ""') ||
    fail "cannot run $python: set PYTHON to the path of a python3"
read -r version release abi prefix libdir include libpl multiarch <<EOF
$facts
EOF
# In a cross build, $python runs the other system's interpreter, whose files are under this folder.
sysroot=${PKG_CONFIG_SYSROOT_DIR:-}
libdir=$sysroot$libdir include=$sysroot$include libpl=$sysroot$libpl
case $abi in
3.11 | 3.12 | 3.13 | 3.14) ;;
*) fail "$python is Python $abi; Gauntlet embeds 3.11 to 3.14 (with the GIL): set PYTHON" ;;
esac
[ -e "$libdir/libpython$abi.so" ] ||
    fail "$libdir has no libpython$abi.so: install it, or build Python with --enable-shared"

# Where it keeps packages, beyond the folders that the cell has in any case. Not asked with -I, under
# which Fedora's leaves /usr/local out.
sites=$("$prefix/bin/python$version" -E -P -c 'import json, os, site, sys
known = [top + "/" + name + "/" for top in ("/usr", sys.prefix) for name in ("lib", "lib64")]
print(*("X(%s)" % json.dumps(os.path.normpath(folder)) for folder in dict.fromkeys(site.getsitepackages())
        if not folder.startswith(tuple(known))))') || fail "cannot ask $python for its site-packages"

# By full path, so that -L does not pull other libraries from a private prefix. The second run
# path is where that prefix appears inside the full cell.
python_libs=$libdir/libpython$abi.so
[ "$prefix" = /usr ] || python_libs="$python_libs -Wl,-rpath,$libdir:/opt/python/lib"
# Debian builds its own python3 from this archive, which runs Python code a tenth faster. Another
# release's may need more libraries than these, so it is tried first.
archive=$libpl/libpython$abi.a
static="-no-pie -Wl,--export-dynamic,--whole-archive $archive -Wl,--no-whole-archive -lexpat -lz -lm"
links() {
    # shellcheck disable=SC2086 # a list of words
    [ -e "$build/archive.ok" ] || echo 'int main(void) { return 0; }' |
        ${CC:-cc} -x c - -x none $static -o "$build/archive.ok" 2>/dev/null
}
mkdir -p "$build"
is_static=0
if [ "$link" != shared ] && [ "$prefix" = /usr ] && [ -e /etc/debian_version ] && links; then
    python_libs=$static
    is_static=1
fi
# shellcheck disable=SC2086 # a list of words
if ! cflags=$(pkg-config --cflags $libraries) || ! libs=$(pkg-config --libs $libraries); then
    fail "install the development files of: $libraries"
fi

update "$build/config.h" <<EOF
#define PYTHON_PREFIX "$prefix"
#define PYTHON_VERSION "$version"
#define PYTHON_RELEASE "$release"
#define PYTHON_IS_STATIC $is_static
#define PYTHON_SITE_FOLDERS(X) $sites
#define MULTIARCH "$multiarch"
EOF
update "$build/config.mk" <<EOF
LIBRARY_CFLAGS := $(echo "$cflags -I$include" | as_system)
LIBRARY_LIBS := $libs -lm -lresolv
PYTHON_LIBS := $python_libs
PYTHON_PROGRAM := $prefix/bin/python$version
PYTHON_VERSION := $version
EOF
