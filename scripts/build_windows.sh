#!/usr/bin/env bash
# Cross-builds the baker and the runtime for Windows into build/packages/aerobake-VERSION-windows-x64.zip.
# The libraries take a quarter of an hour of one core, and are then kept in build-windows/.
set -euo pipefail
exec "$(dirname "$0")/../bindings/native/build.sh" --with-baker
