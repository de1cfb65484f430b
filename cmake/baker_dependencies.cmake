# What the pipeline library links. The installed package reads this file too.
find_package(absl REQUIRED)
find_package(assimp REQUIRED)
find_package(embree 4 QUIET)
if(NOT embree_FOUND)
  find_package(embree 3 REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Threads REQUIRED) # A static oneTBB links this, and does not look for it.
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

# These have no CMake package, or one that fails unless their command-line tools are installed too.
find_package(PkgConfig REQUIRED)
set(aerobake_modules draco libwebp libxxhash libzip pugixml qhull_r)
if(NOT VCPKG_TOOLCHAIN) # vcpkg has stb as headers alone.
  list(APPEND aerobake_modules stb)
endif()
pkg_check_modules(AEROBAKE_LIBRARIES REQUIRED IMPORTED_TARGET ${aerobake_modules})
