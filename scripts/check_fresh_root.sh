#!/usr/bin/env bash
# Tries the README's two commands, the .deb, and a build of the runtime alone, each in a fresh minimal Debian root, as
# an ordinary user with sudo. It uses this system's release and mirror, and costs a full build.
# usage: check_fresh_root.sh
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install_packages.sh fresh-root
as_root=()
[[ $EUID -eq 0 ]] || as_root=(sudo)
# shellcheck disable=SC1091
release=$(source /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $release" | sort -u | sed -n 1p)
[[ -n $mirror ]] || { echo "error: apt knows no Debian mirror for $release; run apt-get update on Debian" >&2 && exit 1; }

# Not /tmp, which is often mounted without the devices and set-user-ID programs that a root needs.
work=$(mktemp -d /var/tmp/aerobake-roots.XXXXXX)
trap '"${as_root[@]}" rm -rf --one-file-system "$work"' EXIT

step() { printf '\n=== %s (at %d s)\n' "$1" "$SECONDS"; }

# Runs a line of shell in a root. Its mounts and processes end with it. Chromium's sandbox cannot start under chroot.
# usage: inside ROOT USER LINE
inside() {
  # shellcheck disable=SC2016
  "${as_root[@]}" unshare --mount --pid --fork --kill-child sh -ec '
    mount --bind "$1" "$1"
    cd "$1"
    mount -t proc proc proc
    mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
    mount -t tmpfs tmpfs dev/shm
    /sbin/pivot_root . mnt
    umount --lazy /mnt
    exec env -i /sbin/runuser --login "$2" --command "set -eo pipefail; $3"' sh "$work/$1" "$2" "$3"
}
install='sudo apt-get update -q && sudo DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends'

step "A minimal Debian $release"
"${as_root[@]}" debootstrap --variant=minbase --include=sudo "$release" "$work/readme" "$mirror" >/dev/null
# Debian's installer writes this file, and debootstrap does not.
inside readme root "echo 127.0.0.1 localhost $(uname -n) >/etc/hosts"
inside readme root 'useradd --create-home --shell /bin/bash user; echo "user ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/user'
git ls-files -z | tar --null --files-from=- --create | inside readme user 'mkdir aerobake; tar -x -C aerobake'
for root in deb runtime; do "${as_root[@]}" cp -a "$work/readme" "$work/$root"; done

step "The runtime alone"
inside runtime user "$install g++ cmake make flatbuffers-compiler libflatbuffers-dev"
inside runtime user 'cd aerobake; cmake -B build-runtime -DAEROBAKE_BUILD_BAKER=OFF; cmake --build build-runtime -j 2
  sudo cmake --install build-runtime
  cmake -S tests/package/game_in_c -B build-game; cmake --build build-game'

step "scripts/demo.sh"
inside readme user 'cd aerobake; scripts/demo.sh'

step "scripts/test.sh"
inside readme user 'cd aerobake; scripts/test.sh'

step "The .deb, where nothing else is installed"
inside readme user "$install dpkg-dev file; cd aerobake; cpack --config build/CPackConfig.cmake"
inside readme user 'cat aerobake/build/packages/*.deb' | inside deb user 'cat >/tmp/aerobake.deb'
inside deb user "$install /tmp/aerobake.deb"
inside deb user 'aerobake bake aerobake/sample_assets -o samples.aero
  echo 10 0 0 0 0 0 | aerobake eval samples.aero --body crate'

step "The baker as a library, with what the .deb suggests"
inside deb user "$install g++ cmake make \$(dpkg-deb --field /tmp/aerobake.deb Suggests | tr -d ,)"
inside deb user 'cat >CMakeLists.txt; cmake -B build; cmake --build build; build/editor' <<'END'
cmake_minimum_required(VERSION 3.22)
project(editor LANGUAGES CXX)
find_package(aerobake REQUIRED COMPONENTS pipeline)
add_executable(editor aerobake/tests/package/game/editor.cpp)
target_link_libraries(editor PRIVATE aerobake::pipeline)
END

step "Passed"
