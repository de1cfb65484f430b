#!/usr/bin/env bash
# Cross-builds the baker's libraries from Debian's source packages into FOLDER/prefix. A later run rebuilds nothing.
# usage: libraries.sh FOLDER
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir -p "$1"/{sources,prefix/{include/bits,licenses,lib/pkgconfig}}
cd "$1"
work=$PWD prefix=$PWD/prefix

# Downloads through a private copy of the system's list of mirrors, which needs no root.
fetch() {
  mkdir -p apt/{parts,lists/partial,cache}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
    [[ ! -f $list ]] || sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' "$list" >"apt/parts/${list##*/}"
  done
  local apt=(apt-get -qq -o "Dir::Etc::sourceparts=$work/apt/parts" -o Dir::Etc::sourcelist=/dev/null
    -o "Dir::State::lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache" -o Acquire::Retries=3)
  "${apt[@]}" update
  for package in {abseil,assimp,draco,embree,fmtlib,libwebp,libzip,meshoptimizer,onetbb,pugixml,qhull,xxhash}/bookworm \
    zlib=1:1.2.13.dfsg-1; do
    local name=${package%%[/=]*}
    rm -rf "sources/$name"*
    (cd sources && "${apt[@]}" source --download-only --only-source "$package" && dpkg-source -q -x "$name"_*.dsc "$name")
    cp "sources/$name/debian/copyright" "prefix/licenses/$name.txt"
  done
  # Embree takes Windows for Microsoft's compiler.
  sed -i '/^ *embree\.rc$/d' sources/embree/kernels/CMakeLists.txt
  sed -i 's/INCLUDE (msvc)/INCLUDE (gnu)/' sources/embree/CMakeLists.txt
  # Assimp's reader of glTF, which alone needs Draco, is left out. Its own copy of pugixml would clash with the baker's.
  sed -i '/INCLUDE_DIRECTORIES(.*pugixml/d' sources/assimp/code/CMakeLists.txt
  sed -i -E '/^(find_package\(draco|target_link_libraries\(assimp ..DRACO_LIB)/d' sources/assimp/code/CMakeLists.txt
}

# usage: library NAME SOURCE [CMAKE_OPTION...]
library() {
  echo "Building $1"
  cmake -S "$2" -B "$1" -G Ninja --log-level=ERROR -Wno-dev --no-warn-unused-cli --toolchain "$here/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O1 -DNDEBUG -w' -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
    "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_FIND_ROOT_PATH=$prefix" -DCMAKE_INSTALL_MESSAGE=NEVER "${@:3}" >"$1.log"
  cmake --build "$1" --parallel "$(nproc)" --target install >>"$1.log" || { tail -n 60 "$1.log" && false; }
}

[[ -e sources.done ]] || { fetch; touch sources.done; }
# These are headers alone. The rest of /usr/include is Linux's.
ln -sft prefix/include /usr/include/{CLI,eigen3/Eigen,flatbuffers,glm,nlohmann,stb,stb/stb_image.h,toml++,utf8cpp,utf8cpp/*}
# GCC 12.2 makes a path of UTF-8 as if it were Latin-1 (its bug 95048). A mended header goes before its own.
header=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++/bits/fs_path.h
[[ -e prefix/include/bits/fs_path.h ]] ||
  sed 's/\(_UCvt : std::codecvt\)<wchar_t, char, std::mbstate_t>/\1_utf8_utf16<wchar_t>/' "$header" >prefix/include/bits/fs_path.h
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
zlib=("-DZLIB_LIBRARY=$prefix/lib/libsmall_libraries.a" "-DZLIB_INCLUDE_DIR=$prefix/include")

library small_libraries "$here/small_libraries" "-DSOURCES=$work/sources"
library assimp sources/assimp "${zlib[@]}" "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$prefix/include" -DASSIMP_NO_EXPORT=ON \
  -DASSIMP_BUILD_{ALL_IMPORTERS_BY_DEFAULT,TESTS,ASSIMP_TOOLS,ZLIB}=OFF -DASSIMP_WARNINGS_AS_ERRORS=OFF \
  -DASSIMP_BUILD_{FBX,COLLADA,3DS,OFF,LWO,X3D}_IMPORTER=ON
library tbb sources/onetbb -DTBB_{TEST,STRICT}=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
library libzip sources/libzip "${zlib[@]}" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
  -DENABLE_{BZIP2,LZMA,OPENSSL,GNUTLS,MBEDTLS,COMMONCRYPTO,WINDOWS_CRYPTO}=OFF
library embree sources/embree -DEMBREE_STATIC_LIB=ON -DEMBREE_MAX_ISA=SSE2 \
  -DEMBREE_TASKING_SYSTEM=INTERNAL -DEMBREE_{ISPC_SUPPORT,TUTORIALS,RAY_PACKETS,ZIP_MODE}=OFF \
  -DEMBREE_GEOMETRY_{QUAD,CURVE,SUBDIVISION,USER,INSTANCE,GRID,POINT}=OFF
