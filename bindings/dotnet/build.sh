#!/usr/bin/env bash
# Builds the .NET package, around the libraries that native/build.sh has made.
# shellcheck source=bindings/common.sh
source "$(dirname "$0")/../common.sh"

staged=$work/nupkg
rm -rf "$staged"
install -D -t "$staged/runtimes/linux-x64/native" "$work/native/libaerobake_c.so"
install -D -t "$staged/runtimes/win-x64/native" "$work/native/aerobake_c.dll"
cp "$checkout/docs/how-to/csharp.md" "$staged/README.md"
copy_licences "$staged"
quietly "$checkout/bindings/dotnet/dotnet.sh" pack "$checkout/bindings/dotnet/src" --output "$packages" \
  --artifacts-path "$work/dotnet" "-p:Version=$version" "-p:Staged=$staged"
echo "$packages/Aerobake.$version.nupkg"
