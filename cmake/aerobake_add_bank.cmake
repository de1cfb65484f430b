# aerobake_add_bank(<target> OUTPUT <file.aero> INPUTS <mesh, folder or @list>...
#                   [ROOT <dir>] [CONFIG <aerobake.toml>] [OPTIONS <flag>...])
#
# Adds a target that bakes one bank, and bakes it again when a source, a side file or the configuration
# changes, or a file comes to or leaves a folder. Relative inputs start at the current source folder, and a
# relative output at the current binary folder. The baker is the target aerobake::aerobake if there is one,
# and otherwise the program AEROBAKE_EXECUTABLE, which is looked for on the path.

# The function keeps these policies, whichever version the game's project asks for.
cmake_policy(VERSION 3.22)

function(aerobake_add_bank target)
  cmake_parse_arguments(PARSE_ARGV 1 bank "" "OUTPUT;ROOT;CONFIG" "INPUTS;OPTIONS")
  if(bank_UNPARSED_ARGUMENTS OR NOT bank_OUTPUT MATCHES "\\.aero$" OR NOT (bank_INPUTS OR bank_CONFIG))
    message(FATAL_ERROR "aerobake_add_bank(${target}) needs OUTPUT <file.aero>, and INPUTS or CONFIG")
  endif()
  if(TARGET aerobake::aerobake AND NOT CMAKE_CROSSCOMPILING)
    set(baker aerobake::aerobake)
  else()
    find_program(AEROBAKE_EXECUTABLE aerobake REQUIRED)
    set(baker "${AEROBAKE_EXECUTABLE}")
  endif()

  get_filename_component(output "${bank_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
  if(bank_ROOT)
    list(APPEND bank_OPTIONS --root "${bank_ROOT}")
  endif()
  if(bank_CONFIG)
    list(APPEND bank_OPTIONS --config "${bank_CONFIG}")
  endif()
  # A depfile cannot name a configuration that is not there yet, so each build looks for one above the inputs.
  set(places)
  foreach(input IN LISTS bank_INPUTS)
    string(REGEX REPLACE "^@" "" input "${input}")
    get_filename_component(folder "${input}" ABSOLUTE)
    set(below "")
    while(NOT bank_CONFIG AND NOT folder STREQUAL below)
      set(below "${folder}")
      get_filename_component(folder "${folder}" DIRECTORY)
      cmake_path(APPEND folder aerobake.toml OUTPUT_VARIABLE place)
      string(REGEX REPLACE "[][*?]" "[\\0]" place "${place}")
      list(APPEND places "${place}")
    endwhile()
  endforeach()
  set(configurations)
  if(places)
    list(REMOVE_DUPLICATES places)
    file(GLOB configurations CONFIGURE_DEPENDS ${places})
  endif()
  # CMake's Makefile generators add each new depfile to their record of the old ones, in which a deleted source
  # would start a bake on every build.
  set(forget_old_sources)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget_old_sources COMMAND "${CMAKE_COMMAND}" -E rm -f
        "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()
  add_custom_command(OUTPUT "${output}"
    ${forget_old_sources}
    COMMAND "${baker}" bake --quiet --output "${output}" --depfile "${depfile}"
            --cache "${CMAKE_BINARY_DIR}/aerobake-cache" ${bank_OPTIONS} -- ${bank_INPUTS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS "${baker}" ${configurations}
    DEPFILE "${depfile}"
    COMMENT "Baking ${bank_OUTPUT}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${output}")
endfunction()
