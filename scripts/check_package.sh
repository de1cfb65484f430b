#!/usr/bin/env bash
# Packages a finished build, and uses the packages outside the checkout as a user would. It installs nothing of
# aerobake into the system; check_fresh_root.sh does that in a root of its own.
# usage: check_package.sh [BUILD_DIR]
set -euo pipefail
shopt -s inherit_errexit
checkout=$(realpath "$(dirname "$0")/..")
build=$(realpath -e "${1:-$checkout/build}")
"$checkout/scripts/install_packages.sh" package
flatbuffers=$("$checkout/scripts/conda_package.sh" flatbuffers)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
prefix="$work/moved prefix"
export AEROBAKE_CACHE=$work/cache CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

step() { printf '%3d s  %s\n' "$SECONDS" "$1"; }
fail() { echo "error: $*" >&2 && exit 1; }
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && fail "this failed: $*"; }; }
same() { [[ $2 == "$3" ]] || fail "$1 should be '$3', and is '$2'"; }
files_in() { (cd "$1" && find . ! -type d | sort); }
# usage: build_game SOURCE_DIR BUILD_DIR [CMAKE_OPTION...]
build_game() {
  quietly cmake -S "$1" -B "$2" "-DOWN_FLATBUFFERS=$flatbuffers" "${@:3}"
  quietly cmake --build "$2"
}

cp -r "$checkout"/tests/package/game* .
mkdir game/content
cp "$checkout/sample_assets/crate.obj" game/content/

step "cmake --install gives a prefix that can be moved"
quietly cmake --install "$build" --prefix "$work/prefix"
! grep 'No licence text' log || fail "a licence is missing"
mv prefix "$prefix"
! grep -rIlF -e "$checkout" -e "$build" -e "$work" "$prefix" || fail "these files name the place where they were made"
for header in "$checkout"/{runtime,runtime/adapters,pipeline}/include/aerobake/*; do
  cmp "$header" "$prefix/include/aerobake/${header##*/}"
done

step "The .tar.gz holds the same files, and its command bakes and samples"
quietly cpack --config "$build/CPackConfig.cmake" -B packages
mkdir tar
tar -xzf packages/*.tar.gz -C tar --strip-components=1
diff <(files_in tar) <(files_in "$prefix")
tar/bin/aerobake bake --quiet game/content -o props.aero
drag=$(echo -20 0 0 0 0 0 | tar/bin/aerobake eval props.aero --com 0,0,0 | cut -d ' ' -f 1)
# A cube's drag coefficient is about 1.05, which makes 257 N.
((${drag%.*} > 218 && ${drag%.*} < 296)) || fail "the crate's drag should be within 15% of 257 N, and is $drag"

step "The .deb depends on each library that it loads, and its command bakes the same bank"
dpkg-deb --extract packages/*.deb deb
depends=$(dpkg-deb --field packages/*.deb Depends)
for library in $(objdump -p deb/usr/bin/aerobake deb/usr/lib/*.so | awk '$1 == "NEEDED" { print $2 }'); do
  owners=$(dpkg-query --search "*/$(gcc -print-multiarch)/$library" | cut -d : -f 1)
  grep -qwF "$owners" <<<"$depends" || fail "$library is loaded, but its package is not among: $depends"
done
quietly apt-get --simulate install "$work"/packages/*.deb
for file in doc/aerobake/{copyright,licenses/flatbuffers.txt} man/man1/aerobake.1.gz zsh/vendor-completions/_aerobake; do
  [[ -s deb/usr/share/$file ]] || fail "the .deb lacks $file"
done
deb/usr/bin/aerobake bake --quiet --no-cache game/content -o again.aero
cmp props.aero again.aero

step "The manual page has every command and option of --help"
page=$(MANWIDTH=200 man --warnings --manpath "$prefix/share/man" aerobake 2>log)
same "man's warnings" "$(<log)" ''
commands=$("$prefix/bin/aerobake" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
grep -qx bake <<<"$commands" || fail "the commands were not found in --help"
for command in $commands; do
  section=$(sed -n "/^   aerobake $command\$/,/Examples:/p" <<<"$page")
  [[ -n $section ]] || fail "the manual page lacks $command"
  for flag in $("$prefix/bin/aerobake" "$command" --help | sed -n '/--help/d; s/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p'); do
    grep -qwe "$flag" <<<"$section" || fail "the manual page lacks $command $flag"
  done
done

step "Each shell completes commands, options, choices, banks, folders and files"
mkdir -p "typing/old cache"
touch "typing/old "{'bank.aero',notes.txt} "typing/my "{'props.aero',notes.txt}
for shell in bash zsh fish; do
  (cd typing && HOME=$work TERM=xterm /usr/bin/python3 "$checkout/tests/package/complete.py" "$shell" "$prefix" \
    insp 'bake --str' 'bake --law cal' 'bake --law=cal' 'inspect my' 'bake --cache ol' 'bake --strict my\ n') >log
  same "what $shell completes" "$(tr -d '\n/' <log)" \
    '<inspect><bake><--strict><bake><--law><calibrated><bake><--law=calibrated><inspect><my props.aero>'\
'<bake><--cache><old cache><bake><--strict><my notes.txt>'
done

step "find_package serves a game that has its own, newer FlatBuffers"
[[ $("$flatbuffers/bin/flatc" --version) != "$(flatc --version)" ]] || fail "the two FlatBuffers have one version"
without_baker_libraries=(-DCMAKE_DISABLE_FIND_PACKAGE_{assimp,TBB,PkgConfig}"=ON")
build_game game found "-DCMAKE_PREFIX_PATH=$prefix" "${without_baker_libraries[@]}"
same "the game's drag" "$(found/game found/props.aero)" "$drag"
same "a second build" "$(cmake --build found | grep -v "Re-checking globbed")" 'ninja: no work to do.'
cp game/content/{crate,second}.obj
quietly cmake --build found
quietly "$prefix/bin/aerobake" inspect found/props.aero --body second

step "find_package gives the baker as a library"
build_game game editor "-DCMAKE_PREFIX_PATH=$prefix" -DAEROBAKE_COMPONENTS=pipeline
same "the editor's drag" "$(editor/editor)" "$(printf '%.3g' "$drag")"

step "The installed examples build against the package, with an adapter, and give the right speeds"
build_game "$prefix/share/doc/aerobake/examples" examples "-DCMAKE_PREFIX_PATH=$prefix"
quietly examples/example_forces examples/samples.aero
for example in drop:bullet_drop c_engine:c_engine; do
  quietly python3 "$checkout/tests/examples/check_output.py" "${example%:*}" "examples/example_${example#*:}" \
    examples/samples.aero
done

step "find_package serves a game in C, with either library"
build_game game_in_c found_c "-DCMAKE_PREFIX_PATH=$prefix"
same "the static library's drag" "$(found_c/game_runtime props.aero)" "$drag"
same "the shared library's drag" "$(found_c/game_shared props.aero)" "$drag"

step "pkg-config serves C++ and C"
# Without -r, read undoes the backslashes that pkg-config puts before spaces.
# shellcheck disable=SC2162
read -a flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs aerobake)
c++ -std=c++17 -Ifound "-I$flatbuffers/include" game/game.cpp "${flags[@]}" -o game_cpp
cc -std=c99 -Wall -Wextra -Wpedantic -Werror game_in_c/game.c "${flags[@]}" -o game_c
cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$prefix/share/doc/aerobake/examples/c_engine.c" "${flags[@]}" -lm -o c_engine
same "the drag in C++" "$(./game_cpp props.aero)" "$drag"
same "the drag in C" "$(./game_c props.aero)" "$drag"

step "FetchContent builds the runtime alone from a git URL, beside the game's FlatBuffers"
# A repository of the files as they stand, committed or not.
git init --quiet --bare --initial-branch=main aerobake.git
git=(git --git-dir="$work/aerobake.git" --work-tree="$checkout" -c user.name=check -c user.email=)
"${git[@]}" add --all
"${git[@]}" commit --quiet --no-gpg-sign --message "The working tree"
build_game game fetched "-DAEROBAKE_URL=file://$work/aerobake.git" "-DAEROBAKE_EXECUTABLE=$prefix/bin/aerobake" \
  "${without_baker_libraries[@]}"
same "the game's drag" "$(fetched/game fetched/props.aero)" "$drag"
{ ninja -C fetched -t deps && ninja -C fetched -t commands && ldd fetched/game; } >used
grep -q 'runtime/src/bank/bank.cpp' used || fail "ninja did not list what the build used"
! grep -iE -m 5 'assimp|(/|lib)tbb|embree' used || fail "the runtime used the baker's libraries"

step "The runtime alone builds with the newer FlatBuffers too, and installs"
quietly cmake -S "$checkout" -B alone -DAEROBAKE_BUILD_BAKER=OFF -DCMAKE_BUILD_TYPE=Debug \
  "-DAEROBAKE_FLATC=$flatbuffers/bin/flatc" "${without_baker_libraries[@]}"
quietly cmake --build alone
quietly cmake --install alone --prefix "$work/runtime"
build_game game_in_c alone_c "-DCMAKE_PREFIX_PATH=$work/runtime"
same "the game's drag" "$(alone_c/game_runtime props.aero)" "$drag"

step "Passed"
