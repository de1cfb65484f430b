# cpack makes a .tar.gz and, on Debian and its kin, a .deb.
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_VENDOR "The aerobake authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_DESCRIPTION "The runtime turns wind into force and torque on rigid bodies, in a game's\n\
physics tick. It is a static library for C++ and C, and a shared one for C.")

set(CPACK_DEBIAN_PACKAGE_NAME aerobake)
if(AEROBAKE_BUILD_BAKER)
  string(APPEND CPACK_PACKAGE_DESCRIPTION "\nThe aerobake command bakes meshes into the banks that the runtime samples.")
  # What aerobake::pipeline links.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, libassimp-dev, libdraco-dev, libembree-dev, libfmt-dev, libmeshoptimizer-dev, \
libminizip-dev, libpugixml-dev, libqhull-dev, libstb-dev, libtbb-dev, libtomlplusplus-dev, libwebp-dev, \
libxxhash-dev, libzip-dev, pkg-config, zlib1g-dev")
  set(CPACK_DEBIAN_PACKAGE_PROVIDES aerobake-runtime)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS aerobake-runtime)
  set(CPACK_DEBIAN_PACKAGE_REPLACES aerobake-runtime)
else()
  set(CPACK_DEBIAN_PACKAGE_NAME aerobake-runtime)
endif()
set(CPACK_PACKAGE_FILE_NAME "${CPACK_DEBIAN_PACKAGE_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake")
include(CPack)
