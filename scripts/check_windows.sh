#!/usr/bin/env bash
# Unpacks the archive of scripts/build_windows.sh outside the checkout, and tries its baker under Wine: on Windows's own
# ways, and on the tests of the command and the corpus, which need the build of scripts/test.sh.
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../bindings/common.sh"

# Debian's Wine has no preloader, and cannot start where Linux happens to put its heap on an address that Windows fixes.
if (((16#$(</proc/self/personality) & 16#40000) == 0)) && setarch -R true; then exec setarch -R "$0"; fi

"$checkout/scripts/install_packages.sh" platforms
outside=$(mktemp -d)
export WINEPREFIX=$outside/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$outside"' EXIT
cd "$outside"
python3 -m zipfile --extract "$packages/aerobake-$version-windows-x64.zip" .
mv "aerobake-$version-windows-x64" archive

step "The baker needs only Windows's own libraries, and comes with the licences of the others"
[[ -f archive/bin/aerobake.exe ]] || fail "the archive has no baker; run scripts/build_windows.sh"
! objdump -p archive/bin/aerobake.exe | grep 'DLL Name' | grep -viE 'advapi32|kernel32|msvcrt|user32' || fail "it needs these"
for source in "$checkout"/build-windows/libraries/sources/*/; do test -s "archive/licenses/$(basename "$source").txt"; done

# Wine's services stay up, or each run would start them again.
mkdir wine command
wineserver --persistent
wineboot --init >/dev/null 2>&1

step "Windows's own ways"
for program in hold_bank relay; do
  x86_64-w64-mingw32-gcc-posix -std=c11 -Wall -Wextra -Werror -DAEROBAKE_SHARED -Iarchive/include \
    "$checkout/tests/windows/$program.c" archive/lib/aerobake_c.lib -o "archive/bin/$program.exe"
done
AEROBAKE=$baker AEROBAKE_WINDOWS_BIN=$outside/archive/bin python3 -B "$checkout/tests/windows/windows_test.py"

step "The tests of the command, and the corpus"
printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$outside/archive/bin/relay.exe" >command/aerobake
chmod +x command/aerobake
# usage: names_in LIST
names_in() { sed -E '/^(#|$)/d' "$checkout/tests/windows/$1" | paste -sd :; }
filter="$(names_in suites.txt)-$(names_in linux_only.txt)"
export AEROBAKE_COMMAND_DIR=$outside/command GTEST_TOTAL_SHARDS=3
seq 0 2 | xargs -P 3 -I @ env GTEST_SHARD_INDEX=@ "$checkout/build/bin/aerobake_tests" --gtest_brief=1 "--gtest_filter=$filter"
