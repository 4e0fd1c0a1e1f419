#!/usr/bin/env bash
# Makes a Debian base image of the given name for Podman, on a machine that can reach no image registry. Needs root.
set -euo pipefail

if ! podman image exists "$1"; then
    root=$(mktemp -d)
    trap 'rm -rf --one-file-system "$root"' EXIT
    debootstrap --variant=minbase bookworm "$root" >&2
    chmod 755 "$root"
    rm -f "$root"/var/cache/apt/archives/*.deb
    tar -C "$root" -c . | podman import - "$1" >&2
fi
