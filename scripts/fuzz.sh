#!/usr/bin/env bash
# Fuzzes each target for SECONDS under ASan and UBSan, one after another, and fails if any has a finding.
# usage: fuzz.sh [SECONDS] [TARGET...]
# Logs, findings and the corpus, which grows from run to run, are in build-sanitize/fuzz/.
set -euo pipefail
cd "$(dirname "$0")/.."

# A target's dictionary is the short string literals of these sources, so it follows the code.
declare -A sources=(
  [bank]="runtime/src/bank"
  [bodies]="pipeline/bodies/naming.cpp pipeline/settings/settings.cpp"
  [description]="pipeline/authoring"
  [gltf]="pipeline/import/gltf_*"
  [mesh]="pipeline/import/tidy_* pipeline/import/3mf_reader.cpp pipeline/base/text.cpp"
  [records]="pipeline/base/text.cpp pipeline/measured/measured.cpp tools/cli/number_stream.cpp"
  [settings]="pipeline/settings pipeline/base/text.cpp"
)

seconds=10
if [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
  seconds=$1
  shift
fi
targets=("$@")
[[ $# -gt 0 ]] || mapfile -t targets < <(printf '%s\n' "${!sources[@]}" | sort)
for target in "${targets[@]}"; do
  if [[ ! -v sources[$target] ]]; then
    echo "There is no target '$target'; choose from: ${!sources[*]}" >&2
    exit 2
  fi
done

scripts/install_packages.sh fuzz
[[ -f build-sanitize/build.ninja ]] || cmake --preset sanitize --log-level=WARNING
cmake --build --preset sanitize --parallel "$(nproc)" --target aerobake_fuzz aerobake

bake() { build-sanitize/bin/aerobake bake --quiet --no-cache "$@"; }

# usage: make_seeds TARGET FOLDER
make_seeds() {
  [[ ! -d tests/fuzz/seeds/$1 ]] || cp "tests/fuzz/seeds/$1"/* "$2"
  case $1 in
    bank)
      cp tests/frozen/format-*.aero tests/platforms/newest.aero "$2"
      bake sample_assets/crate.obj --law basic --cells 1 -o "$2/table.aero"
      bake sample_assets/card.obj --law basic --cells 1 --precision 32 --blend manhattan -o "$2/floats.aero"
      bake tests/fuzz/seeds/mesh/pieces.obj --law basic --model box --frame node -o "$2/pieces.aero"
      bake tests/fuzz/seeds/description --axes x,-z,y -o "$2/turned.aero"
      for file in sample_assets/*.aero.toml; do bake "$file" --law basic --model box -o "$2/$(basename "$file" .toml)"; done
      ;;
    description) cp {sample_assets,tests/frozen/format-2}/*.aero.toml "$2" ;;
    gltf) cp sample_assets/container.glb "$2" ;;
    mesh) cp sample_assets/{card.obj,crate.obj,chair.ply,road_sign.dae} "$2" ;;
    settings) build-sanitize/bin/aerobake init "$2" 2>/dev/null ;;
  esac
}

status=0
for target in "${targets[@]}"; do
  folder=build-sanitize/fuzz/$target
  rm -rf "$folder/seeds"
  mkdir -p "$folder"/{seeds,corpus}
  make_seeds "$target" "$folder/seeds"
  # shellcheck disable=SC2086 # The sources are a list of globs.
  grep -rhoE '"([[:alnum:]_<:|#;, -]|\\x[[:xdigit:]]{2}){1,40}"' ${sources[$target]} | sed 's/|/"\n"/g' |
    grep -v '^""$' | sort -u >"$folder/words" || echo '"AERO"' >"$folder/words"

  if /usr/bin/time -f 'stat::cpu: %U' build-sanitize/bin/aerobake_fuzz "--target=$target" -seed=1 "-max_total_time=$seconds" \
    -timeout=60 -rss_limit_mb=2048 -malloc_limit_mb=512 -entropic_scale_per_exec_time=1 "-dict=$folder/words" \
    "-artifact_prefix=$folder/" "$folder"/{corpus,seeds} >"$folder/log" 2>&1; then
    awk -v target="$target" '$2 == "DONE" { edges = $4 } $1 == "Done" { runs = $2; wall = $5 } $1 == "stat::cpu:" { cpu = $2 }
      END { printf "%-12s %5d s, %5.0f s of CPU, %9d runs, %6d edges\n", target, wall, cpu, runs, edges }' "$folder/log"
  else
    grep -v '^#[0-9]' "$folder/log" | tail -n 80 >&2
    echo "$target has a finding. To repeat it: build-sanitize/bin/aerobake_fuzz --target=$target FILE" >&2
    status=1
  fi
done
exit "$status"
