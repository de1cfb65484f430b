#!/usr/bin/env bash
# Cross-builds the baker's libraries from Debian's source packages into FOLDER/prefix. Each is built once.
# usage: libraries.sh FOLDER
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir -p "$1"/{sources,prefix/include}
cd "$1"
work=$PWD prefix=$PWD/prefix

fetch() {
  mkdir -p apt/{parts,lists/partial,cache}
  sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >apt/parts/debian.sources
  local apt=(apt-get -qq -o "Dir::Etc::sourceparts=$work/apt/parts" -o Dir::Etc::sourcelist=/dev/null
    -o "Dir::State::lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache")
  "${apt[@]}" update
  for package in {abseil,assimp,draco,embree,fmtlib,libwebp,libzip,meshoptimizer,onetbb,pugixml,qhull,xxhash}/bookworm \
    zlib=1:1.2.13.dfsg-1; do
    local name=${package%%[/=]*}
    rm -rf "sources/$name"
    (cd sources && "${apt[@]}" source --download-only --only-source "$package" && dpkg-source -q -x "$name"_*.dsc "$name")
  done
}

# usage: library NAME SOURCE [CMAKE_OPTION...]
library() {
  [[ ! -e $1.done ]] || return 0
  cmake -S "$2" -B "$1" -G Ninja --log-level=ERROR -Wno-dev --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O1 -DNDEBUG -w' -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
    "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_INSTALL_MESSAGE=NEVER "${@:3}"
  cmake --build "$1" --parallel "$(nproc)" --target install
  touch "$1.done"
}

[[ -e sources.done ]] || { fetch && touch sources.done; }
# These are headers alone. The rest of /usr/include is Linux's.
ln -sft prefix/include /usr/include/{CLI,eigen3/Eigen,flatbuffers,glm,nlohmann,stb,stb/stb_image.h,toml++,utf8cpp,utf8cpp/*}
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
zlib=("-DZLIB_LIBRARY=$prefix/lib/libsmall_libraries.a" "-DZLIB_INCLUDE_DIR=$prefix/include")

sed -i '/^ *embree\.rc$/d' sources/embree/kernels/CMakeLists.txt
sed -i "s/INCLUDE (msvc)/INCLUDE (gnu)/" sources/embree/CMakeLists.txt
library embree sources/embree -DEMBREE_STATIC_LIB=ON -DEMBREE_MAX_ISA=SSE2 \
  -DEMBREE_TASKING_SYSTEM=INTERNAL -DEMBREE_{ISPC_SUPPORT,TUTORIALS,RAY_PACKETS,ZIP_MODE}=OFF \
  -DEMBREE_GEOMETRY_{QUAD,CURVE,SUBDIVISION,USER,INSTANCE,GRID,POINT}=OFF
library small_libraries "$here/small_libraries" "-DSOURCES=$work/sources"

sed -i -E '/^(find_package\(draco|target_link_libraries\(assimp ..DRACO_LIB)/d' sources/assimp/code/CMakeLists.txt
mkdir -p "$PKG_CONFIG_LIBDIR"
for name in draco libwebp libxxhash minizip pugixml qhull_r stb; do
  printf '%s\n' "Name: $name" 'Description:' 'Version: 0' "Cflags: -I$prefix/include" "Libs: -L$prefix/lib -lsmall_libraries" \
    >"$PKG_CONFIG_LIBDIR/$name.pc"
done
library assimp sources/assimp "${zlib[@]}" "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$prefix/include" -DASSIMP_NO_EXPORT=ON \
  -DASSIMP_BUILD_{ALL_IMPORTERS_BY_DEFAULT,TESTS,ASSIMP_TOOLS,ZLIB}=OFF -DASSIMP_WARNINGS_AS_ERRORS=OFF \
  -DASSIMP_BUILD_{FBX,COLLADA,3DS,OFF,LWO,X3D}_IMPORTER=ON
library tbb sources/onetbb -DTBB_{TEST,STRICT}=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
library libzip sources/libzip "${zlib[@]}" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
  -DENABLE_{BZIP2,LZMA,OPENSSL,GNUTLS,MBEDTLS,COMMONCRYPTO,WINDOWS_CRYPTO}=OFF
