#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing, with sudo unless run as root.
# usage: install_packages.sh [GROUP...]
# Each group is a list in scripts/packages/. The group `build` is always installed.
set -euo pipefail

packages=()
for group in build "$@"; do
  while read -ra names; do packages+=("${names[@]}"); done <"$(dirname "$0")/packages/$group.txt"
done

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. Going on in the hope that these are installed: ${packages[*]}" >&2
  exit 0
fi

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query -W -f='${db:Status-Status} ' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
done
[[ ${#missing[@]} -gt 0 ]] || exit 0

echo "Installing: ${missing[*]}" >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
[[ $EUID -eq 0 ]] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get -o DPkg::Lock::Timeout=600 update -q
"${as_root[@]}" apt-get -o DPkg::Lock::Timeout=600 install -q -y --no-install-recommends "${missing[@]}"
