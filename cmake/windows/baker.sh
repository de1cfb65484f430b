#!/usr/bin/env bash
# Cross-builds aerobake.exe in build-windows/, and copies it to DESTINATION/bin with its libraries' licences.
# usage: baker.sh DESTINATION
set -euo pipefail
destination=$(realpath -m "$1")
cd "$(dirname "$0")/../.."
prefix=$PWD/build-windows/libraries/prefix

scripts/install_packages.sh windows wasm
cmake/windows/libraries.sh build-windows/libraries
echo "Building aerobake.exe"
PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig cmake --preset mingw --log-level=WARNING "-DAEROBAKE_WERROR=${AEROBAKE_WERROR:-OFF}"
PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig cmake --build build-windows/baker --parallel "$(nproc)" --target aerobake

mkdir -p "$destination"/{bin,licenses}
cp build-windows/baker/bin/aerobake.exe "$destination/bin"
cp NOTICE.md "$destination"
cp "$prefix"/licenses/* "$destination/licenses"
for package in lib{cli11,eigen3,glm,stb,tomlplusplus,utfcpp}-dev nlohmann-json3-dev libjs-three wasi-libc gcc-mingw-w64-base; do
  name=${package%-dev}
  cp "/usr/share/doc/$package/copyright" "$destination/licenses/${name#lib}.txt"
done
cp /usr/share/common-licenses/MPL-2.0 "$destination/licenses/MPL-2.0.txt"
