#!/usr/bin/env bash
# Shortens a linked module with Binaryen, which leaves its arithmetic exact.
# usage: shorten.sh MODULE OUTPUT
set -euo pipefail

features=(--enable-{simd,bulk-memory,nontrapping-float-to-int,sign-ext})
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# No data lies in the lowest kilobyte, which is the far end of the stack.
wasm-opt "${features[@]}" --low-memory-unused --zero-filled-memory \
  --one-caller-inline-max-function-size=60 --flatten --rereloop -Oz --flatten --rereloop -Oz -Oz --converge "$1" -o "$folder/short.wasm"
wasm-dis "$folder/short.wasm" -o "$folder/short.wat"
# A vector of four equal constants is shorter as one of them and a splat.
python3 "$(dirname "$0")/order_functions.py" "$folder"/short.{wasm,wat} |
  sed -E 's/\(v128\.const i32x4 (\w+) \1 \1 \1\)/(i32x4.splat (i32.const \1))/' >"$folder/ordered.wat"
wasm-opt "${features[@]}" --optimize-level=2 --shrink-level=2 --generate-stack-ir --optimize-stack-ir \
  "$folder/ordered.wat" -o "$2"
