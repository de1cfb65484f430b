set(samples "${PROJECT_SOURCE_DIR}/sample_assets")
aerobake_add_bank(sample_bank OUTPUT samples.aero INPUTS "${samples}" OPTIONS --strict)

function(add_example name)
  add_executable(example_${name} ${name}.cpp)
  aerobake_compile_options(example_${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN})
endfunction()

add_example(forces aerobake::runtime)
if(BULLET_FOUND)
  add_example(bullet_drop aerobake::bullet PkgConfig::BULLET)
endif()
if(Jolt_FOUND)
  add_example(jolt_drop aerobake::jolt Jolt::Jolt)
  add_example(tornado aerobake::jolt Jolt::Jolt aerobake_tools)
  aerobake_add_bank(tornado_bank OUTPUT tornado.aero INPUTS
    "${samples}/tornado.aero.toml" "${samples}/container.glb" "${samples}/crate.obj" "${samples}/barrel.stl"
    "${samples}/chair.ply" "${samples}/timber.glb")
endif()
