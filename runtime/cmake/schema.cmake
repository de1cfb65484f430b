# Adds the target aerobake_schema, which puts the schema's code and FlatBuffers' headers in the folder `generated`.

# The generated code asserts FlatBuffers' exact version, so the headers come from beside the compiler.
# They are the same for every target, which also serves cross builds.
find_program(AEROBAKE_FLATC flatc NO_CMAKE_FIND_ROOT_PATH)
if(AEROBAKE_FLATC)
  get_filename_component(flatc_folder "${AEROBAKE_FLATC}" DIRECTORY)
  find_path(AEROBAKE_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h
    HINTS "${flatc_folder}/../include" NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
if(NOT AEROBAKE_FLATC OR NOT AEROBAKE_FLATBUFFERS_INCLUDE)
  message(FATAL_ERROR "aerobake needs FlatBuffers' compiler, flatc, and the headers of the same version. Install them "
    "(Debian: flatbuffers-compiler libflatbuffers-dev), or set AEROBAKE_FLATC and AEROBAKE_FLATBUFFERS_INCLUDE.")
endif()

# The copies include each other by bare names, so that another version on a game's include path cannot get among them.
file(GLOB headers RELATIVE "${AEROBAKE_FLATBUFFERS_INCLUDE}" "${AEROBAKE_FLATBUFFERS_INCLUDE}/flatbuffers/*.h")
file(MAKE_DIRECTORY "${generated}/flatbuffers")
foreach(header IN LISTS headers)
  file(READ "${AEROBAKE_FLATBUFFERS_INCLUDE}/${header}" text)
  string(REPLACE "#include \"flatbuffers/" "#include \"" text "${text}")
  file(WRITE "${generated}/header.tmp" "${text}")
  file(COPY_FILE "${generated}/header.tmp" "${generated}/${header}" ONLY_IF_DIFFERENT)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${AEROBAKE_FLATC}")

set(schema "${CMAKE_CURRENT_LIST_DIR}/../../schema/bank.fbs")
add_custom_command(OUTPUT "${generated}/bank_generated.h"
  COMMAND "${AEROBAKE_FLATC}" --cpp --scoped-enums -o "${generated}" "${schema}"
  DEPENDS "${schema}" "${AEROBAKE_FLATC}" VERBATIM)
add_custom_target(aerobake_schema DEPENDS "${generated}/bank_generated.h")
