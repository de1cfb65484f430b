# Cross-builds for 64-bit Windows with MinGW-w64. Libraries are looked for under CMAKE_FIND_ROOT_PATH first.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# With -fipa-ra, this GCC keeps values in registers across calls of inline functions that another unit's copy clobbers.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-mbig-obj -fno-ipa-ra")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s")
