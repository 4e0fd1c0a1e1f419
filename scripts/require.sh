#!/usr/bin/env bash
# Each argument is COMMAND, or COMMAND:DEBIAN_PACKAGE. Installs the packages of the commands that are missing.
set -euo pipefail

missing=()
for need in "$@"; do
    PATH=$PATH:/usr/sbin command -v "${need%%:*}" >/dev/null || missing+=("${need##*:}")
done
[[ ${#missing[@]} -gt 0 ]] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Install these with your system's package manager, then try again: ${missing[*]}" >&2
    exit 1
fi
as_root=(env)
[[ $EUID -eq 0 ]] || as_root=(sudo env)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
