find_package(benchmark REQUIRED)
add_executable(aerobake_bench main.cpp crowd.cpp forces.cpp primitives.cpp triangle_loop.cpp wind.cpp)
aerobake_compile_options(aerobake_bench)
target_link_libraries(aerobake_bench PRIVATE aerobake_tools benchmark::benchmark)
set_source_files_properties(triangle_loop.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-O3$<SEMICOLON>-fopenmp-simd>)

# MuJoCo 2 is no fair peer: its cost for each body grows with the number of bodies.
find_package(mujoco 3 QUIET)
if(mujoco_FOUND)
  target_sources(aerobake_bench PRIVATE mujoco.cpp)
  target_compile_definitions(aerobake_bench PRIVATE AEROBAKE_WITH_MUJOCO)
  target_link_libraries(aerobake_bench PRIVATE mujoco::mujoco)
  # conda-forge's build brings a newer C++ library, which it finds at run time but the linker does not.
  target_link_options(aerobake_bench PRIVATE LINKER:--allow-shlib-undefined)
endif()

add_executable(aerobake_assimp_import assimp_import.cpp)
aerobake_compile_options(aerobake_assimp_import)
target_link_libraries(aerobake_assimp_import PRIVATE assimp::assimp)
