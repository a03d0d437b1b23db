# shellcheck shell=bash
# What .ci/run and .ci/release share. Each sources this from the top of the tree.

# A test that the host cannot run fails here, instead of being skipped.
export GAUNTLET_TEST_STRICT=1
# Many tests mostly wait, so more of them than cores keep the cores busy.
export TEST_JOBS=$(($(nproc) * 2))

work=$(mktemp -d /var/tmp/gauntlet-ci-XXXXXX)
chmod 755 "$work"
declare -A running

finish() {
    for group in "${running[@]}"; do kill -- "-$group" 2>/dev/null || true; done
    wait
    rm -rf "$work"
}
trap finish EXIT

step() { printf '\n== %s (%d s in)\n' "$1" "$SECONDS"; }

# Usage: begin NAME COMMAND...
# Starts a job in a process group of its own, so that all of it can be ended.
begin() {
    set -m
    "${@:2}" </dev/null >"$work/$1.log" 2>&1 &
    running[$1]=$!
    set +m
}

# Waits for that job, shows its output, and fails if it did.
collect() {
    local status=0
    wait "${running[$1]}" || status=$?
    unset "running[$1]"
    cat "$work/$1.log"
    return "$status"
}

# Runs a command in a copy of the tree, as a user who is not root.
as_ordinary_user() {
    local become=()
    [ -d "$work/tree" ] || cp -a . "$work/tree"
    install -d -m 1777 "$work/tmp"
    if [ "$(id -u)" = 0 ]; then
        chown -R nobody "$work/tree"
        become=(setpriv --reuid nobody --regid nogroup --clear-groups)
    fi
    (cd "$work/tree" && "${become[@]}" env HOME="$work/tree/build" PATH=/usr/bin:/bin \
        PYTEST_DEBUG_TEMPROOT="$work/tmp" "$@")
}

# The lint takes the processor time that the tests leave while they wait. Its packages come first,
# since two installations cannot run at once. The warnings that need the optimizer are left to the
# build of the tests, so that no file is compiled twice.
begin_lint() {
    .make/packages.sh build lint
    begin lint env BUILD="$work/lint" nice -n 19 make lint CFLAGS='-O2 -fsyntax-only'
}

# Usage: test_reduced_cell PYTEST_ARGUMENT...
# The tests that need the full cell are left out, since they have run as they are.
test_reduced_cell() {
    as_ordinary_user bwrap --unshare-user --disable-userns --uid 1000 --gid 1000 --dev-bind / / \
        make test TESTS="$* --variant cell -m 'not full_cell'"
}
