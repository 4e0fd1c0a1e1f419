#!/usr/bin/env bash
# Builds the container image of each group of dependencies, and prints their names. See docs/deployment.md.
set -euo pipefail
cd "$(dirname "$0")/.."

engine=${ENGINE:-$(command -v podman || echo docker)}
registry=${REGISTRY:-localhost}
version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' bin/rnasift/__init__.py)

build() {
    local group=$1 parent=$2
    "$engine" build --network=host --file "containers/$group.Dockerfile" --tag "$(image "$group")" \
        ${parent:+--build-arg "PARENT=$parent"} ${PIP_CERT:+--secret "id=ca_bundle,src=$PIP_CERT"} requirements >&2
    image "$group"
}

image() {
    echo "$registry/rnasift-$1:$version"
}

build base "${BASE_IMAGE:-}"
for group in prepare score multiqc; do
    build $group "$(image base)"
done
build train "$(image prepare)"
