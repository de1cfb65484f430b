#!/usr/bin/env bash
# Installs the npm package outside the checkout, and runs its tests and examples there.
# usage: check.sh [--bench]
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../common.sh"
js=$checkout/bindings/js
package=$packages/aerobake-$version.tgz

leave_checkout
echo '{"private": true, "type": "module"}' >package.json
quietly npm install --offline --no-audit --no-fund --ignore-scripts "$package"
ln -s "$js"/node_modules/{@babylonjs,@dimforge,vite} node_modules/
cp -r "$js"/{test,examples,bench} .
export AEROBAKE=$baker BANK=$PWD/samples.aero INCLUDE=$checkout/runtime/include SAMPLES=$checkout/sample_assets
if [[ ${1-} == --bench ]]; then
  node bench/tick.mjs
  exit
fi

module=$(gzip -9 <node_modules/aerobake/dist/aerobake.wasm | wc -c)
script=$(printf 'export * from "aerobake%s";' '' /{rapier,havok,babylon} |
  esbuild --bundle --minify --format=esm --log-level=error | gzip -9 | wc -c)
step "Gzipped, the module has $module bytes, and all its JavaScript, minified, $script"
((module + script < 150000)) || fail "together they should have under 150,000"
step "The full module, which only \"aerobake/full\" loads, has $(gzip -9 <node_modules/aerobake/dist/aerobake_full.wasm | wc -c)"
"$js/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --target es2022 --module es2022 --moduleResolution bundler \
  test/types.ts

step "Its tests pass"
quietly node --test test/*.test.mjs

step "Its examples give the right speeds, and so does Chromium"
"$baker" simulate samples.aero --body crate |
  awk -F , 'NR % 120 == 2 { printf "%2d s  %5.1f m/s\n", NR / 60, sqrt($9 ^ 2 + $10 ^ 2 + $11 ^ 2) }' >simulated.txt
for example in examples/*_drop.mjs; do
  check_drop node "$example" samples.aero
  node "$js/$example" samples.aero | diff - simulated.txt
done
"$checkout/scripts/install_packages.sh" browser
PYTHONPATH=$checkout/tests/page check_drop /usr/bin/python3 -B test/browser/show.py

step "It loads under Vite, in development and built"
cp -r test/vite game
mkdir game/node_modules
cp -r node_modules/aerobake game/node_modules
(cd game && cp ../package.json . && PYTHONPATH=$checkout/tests/page /usr/bin/python3 -B check.py)

step "The objects of each module, shortened in the same way, give the golden hashes"
quietly cmake --build "$work/wasm" --parallel "$(nproc)" --target aerobake_{,small_}scene_hash
cd "$checkout/tests"
for scene in aerobake_small_scene_hash platforms/aerobake_scene_hash; do
  "$js/shorten.sh" "$work/wasm/$scene.wasm" "$outside/scene_hash.wasm"
  for files in 'frozen/format-1.aero platforms/golden_hash.txt' 'platforms/newest.aero platforms/newest_hash.txt'; do
    # shellcheck disable=SC2086 # Two names.
    node --no-warnings "$js/test/wasi.mjs" "$outside/scene_hash.wasm" $files | grep -w Wasm
  done
done
