#!/usr/bin/env bash
# Runs OpenFOAM for real on a coarse cube and on the sample car, and compares the three laws' drag on each.
# It is slow, and resumes where it was stopped.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/build.sh
if ! command -v simpleFoam >/dev/null; then
  WM_PROJECT_DIR=$(scripts/conda_package.sh openfoam)
  export WM_PROJECT_DIR
fi

out=build/laws
compare() {
  local sample=$1 level=$2
  for law in basic calibrated openfoam; do
    build/bin/aerobake bake "sample_assets/$sample" --law "$law" --openfoam-level "$level" --cases "$out/cases" \
      -o "$out/$sample.$law.aero"
  done
  printf '\n%-12s drag area (m2) moving along +X, -X, +Y and +Z\n' "$sample"
  for law in basic calibrated openfoam; do
    printf '%-12s' "$law"
    printf '%s 0 0 0\n' '1 0 0' '-1 0 0' '0 1 0' '0 0 1' |
      build/bin/aerobake eval "$out/$sample.$law.aero" --density 2 |
      awk '{ drag = NR == 1 ? -$1 : NR == 2 ? $1 : -$(NR - 1); printf "%8.2f", drag } END { print "" }'
  done
}
compare crate.obj 3
compare car.fbx 4
