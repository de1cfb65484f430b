#!/usr/bin/env bash
# Builds the source drop, and from that the shared libraries for Linux and Windows, and the archive for Windows.
# usage: build.sh [--with-baker]
# A baker for Windows that was built before is always brought up to date and packed, so that the archive never loses it.
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../common.sh"

"$checkout/scripts/install_packages.sh" platforms
rm -rf "$work/native"
mkdir "$work/native"
cd "$work/native"

archive() {
  rm -f "$packages/$1.zip"
  python3 -m zipfile --create "$packages/$1.zip" "$1"
  echo "$packages/$1.zip"
}

drop=aerobake-$version-source
flatc --cpp --scoped-enums "$checkout/schema/bank.fbs"
python3 "$checkout/bindings/native/make_drop.py" bank_generated.h "$(dirname "$(realpath "$(command -v flatc)")")/../include" "$drop"
cp "$checkout/docs/how-to/source-drop.md" "$drop/README.md"
copy_licences "$drop"
archive "$drop"

flags=(-std=c++17 -O2 -DNDEBUG -fno-exceptions -fno-rtti -fno-math-errno -DAEROBAKE_BUILDING_SHARED -Wall -Wextra
  "-I$drop/include" "$drop"/*.cpp)
[[ ${AEROBAKE_WERROR:-OFF} == OFF ]] || flags+=(-Werror)
windows=aerobake-$version-windows-x64
mkdir -p "$windows"/{bin,lib,include/aerobake}
g++ "${flags[@]}" -fPIC -fvisibility=hidden -c &
x86_64-w64-mingw32-g++-posix "${flags[@]}" -s -shared -static "-Wl,--output-def,$windows/lib/aerobake_c.def" -o aerobake_c.dll
wait $!
gcc ./*.o -s -shared -Wl,--no-undefined -lm -o libaerobake_c.so

# LLVM's tool writes the import library in the form that Microsoft's does.
llvm-dlltool -m i386:x86-64 -d "$windows/lib/aerobake_c.def" -D aerobake_c.dll -l "$windows/lib/aerobake_c.lib"
cp aerobake_c.dll "$windows/bin"
cp "$drop"/include/aerobake/*.h "$windows/include/aerobake"
cat "$checkout"/docs/how-to/{bake-on-windows,source-drop}.md >"$windows/README.md"
copy_licences "$windows"
cp /usr/share/doc/mingw-w64-common/copyright "$windows/licenses/mingw-w64.txt"
[[ ${1-} != --with-baker && ! -d $checkout/build-windows/baker ]] || "$checkout/cmake/windows/baker.sh" "$windows"
archive "$windows"
