#!/usr/bin/env bash
# Samples one bank and one wind field from several threads, and steps one Air in several jobs, under ThreadSanitizer.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install_packages.sh fuzz
[[ -x build/bin/aerobake ]] || scripts/build.sh
cmake -S tests/threads -B build-threads -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++ \
  "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only -fsanitize=thread"
cmake --build build-threads --parallel "$(nproc)"

build/bin/aerobake bake --quiet --no-cache sample_assets/{crate.obj,timber.glb,*.aero.toml} tests/fuzz/seeds/description \
  -o build-threads/shared.aero
for program in shared_queries stepped_air; do
  TSAN_OPTIONS=halt_on_error=1 "build-threads/aerobake_$program" build-threads/shared.aero
done
