#!/usr/bin/env bash
# Installs the .NET package in a project outside the checkout, and runs its tests there.
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../common.sh"
here=$checkout/bindings/dotnet
dotnet=$here/dotnet.sh

leave_checkout
cp "$here"/{test/*,Directory.Build.props,nuget.config} .
export AEROBAKE=$baker CC=cc INCLUDE=$checkout/runtime/include NUGET_PACKAGES=$PWD/.packages
"$baker" bake --quiet --cache "$work/cache" --gas-density 0.17 -o balloon.aero "$checkout/sample_assets/balloon.obj"

step "The .NET package installs, and its tests pass"
quietly "$dotnet" build --configuration Release --source "$packages" --output game "-p:Version=$version"
"$dotnet" game/Tests.dll
cmp game/runtimes/win-x64/native/aerobake_c.dll "$work/native/aerobake_c.dll"

step "Its air gives the bits of C"
diff <("$dotnet" game/Tests.dll drop) <("$checkout/build/bin/example_c_engine" samples.aero)

step "It refuses an older library"
cc -shared -o game/runtimes/linux-x64/native/libaerobake_c.so -xc - <<<'unsigned aerobake_version(void) { return 9000; }'
output=$("$dotnet" game/Tests.dll 2>&1) && fail "it took version 0.9"
grep -q 'aerobake_c has version 0.9.0' <<<"$output"
