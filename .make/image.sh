#!/bin/sh
# Usage: image.sh ENGINE PROFILE IMAGE [FLAG...]
set -eu
engine=$1
profile=$2
image=$3
shift 3

fail() { echo "make image: $*" >&2 && exit 1; }
[ -f "profiles/$profile.yaml" ] ||
    fail "there is no profiles/$profile.yaml: put the profile there, and give PROFILE its name"
[ -f "profiles/$profile-requirements.txt" ] ||
    fail "list the profile's packages in profiles/$profile-requirements.txt, which may be empty"
[ -n "$engine" ] || fail "install podman, docker or buildah, or set CONTAINER"

# A copy, so that neither build/ nor .git is sent to the engine.
context=$(mktemp -d)
trap 'rm -rf "$context"' EXIT
cp -R Makefile README.md .make docs payloads profiles src "$context"
mkdir "$context/tests"
"$engine" build --file "$context/.make/Containerfile" --build-arg "PROFILE=$profile" \
    --tag "$image" "$@" "$context"
