#!/usr/bin/env bash
# Unpacks the source drop and the archive for Windows outside the checkout, and builds programs from each.
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../common.sh"
tests=$checkout/tests

leave_checkout
for kind in source windows-x64; do
  python3 -m zipfile --extract "$packages/aerobake-$version-$kind.zip" .
  mv "aerobake-$version-$kind" "$kind"
done

step "The source drop has none of Clang's warnings of shadowed names, which Unreal makes errors"
printf '#include "%s"\n' source/*.cpp >unity.cpp
clang++ -std=c++20 -fsyntax-only -Wshadow-all -Wundef -Werror -Isource/include unity.cpp

step "The source drop gives the golden hashes: as it is shipped, and under a game's flags with GCC and Clang"
printf '#include "%s"\n' "$tests"/platforms/{air,debris,rigid_body,scene,scene_hash,spray,weather}.cpp >scene.cpp
g++ -std=c++17 -O1 -ffp-contract=off -fno-tree-slp-vectorize -Isource/include "-I$checkout/build/tests/platforms" -c scene.cpp
# usage: hashes_with PROGRAM COMPILER ARGUMENT...
hashes_with() {
  "${@:2}" -std=c++20 -O2 -ffp-contract=fast -Wall -Wextra -Werror -Isource/include scene.o -o "$1"
  "./$1" "$tests"/{frozen/format-1.aero,platforms/golden_hash.txt} >/dev/null
  "./$1" "$tests"/platforms/newest{.aero,_hash.txt} >/dev/null
}
hashes_with shipped g++ "$work"/native/*.o
hashes_with fused g++ -march=native source/*.cpp &
hashes_with unity clang++ unity.cpp
wait $!
output=$(g++ -std=c++17 -ffast-math -E -Isource/include source/aerobake.cpp 2>&1 >/dev/null) && fail "it took -ffast-math"
grep -q -- -fno-fast-math <<<"$output"

step "The DLL needs only Windows's own libraries, and under Wine gives the bits of Linux"
! objdump -p windows-x64/bin/aerobake_c.dll | grep 'DLL Name' | grep -viE 'kernel32|msvcrt' || fail "it needs these"
x86_64-w64-mingw32-gcc-posix -std=c99 -O2 -DAEROBAKE_SHARED -Iwindows-x64/include "$checkout/examples/c_engine.c" \
  windows-x64/lib/aerobake_c.lib -o windows-x64/bin/c_engine.exe
export WINEPREFIX=$checkout/build-platforms/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
mkdir -p "$WINEPREFIX"
wine windows-x64/bin/c_engine.exe samples.aero | tr -d '\r' >windows.txt
wineserver --wait
diff windows.txt <("$checkout/build/bin/example_c_engine" samples.aero)
