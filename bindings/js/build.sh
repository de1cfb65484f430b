#!/usr/bin/env bash
# Builds the npm package, and leaves dist/ here too, so that the examples run in place.
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../common.sh"
cd "$checkout/bindings/js"

"$checkout/scripts/install_packages.sh" wasm npm-module
command -v npm >/dev/null || "$checkout/scripts/install_packages.sh" node
quietly cmake -S wasm -B "$work/wasm" -G Ninja --toolchain "$checkout/cmake/wasm_toolchain.cmake" \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "-DAEROBAKE_WERROR=${AEROBAKE_WERROR:-OFF}"
quietly cmake --build "$work/wasm" --parallel "$(nproc)" --target aerobake aerobake_full
[[ node_modules/.package-lock.json -nt package-lock.json ]] || quietly npm ci --no-audit --no-fund --ignore-scripts

package=$work/npm
rm -rf dist "$package"
npx tsc
for module in aerobake{,_full}.wasm; do ./shorten.sh "$work/wasm/$module" "dist/$module"; done
mkdir "$package"
cp -r dist package.json "$package"
cp "$checkout/docs/how-to/javascript.md" "$package/README.md"
copy_licences "$package"
cp /usr/share/doc/wasi-libc/copyright "$package/licenses/wasi-libc.txt"
cd "$package"
npm pkg set "version=$version"
npm pkg delete devDependencies scripts
quietly npm pack --pack-destination "$packages"
echo "$packages/aerobake-$version.tgz"
