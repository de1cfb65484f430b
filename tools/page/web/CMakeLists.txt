# Bundles this folder with three.js, and embeds the result. It needs neither Node.js nor npm.
find_program(AEROBAKE_ESBUILD esbuild REQUIRED)
find_path(AEROBAKE_THREE_DIR build/three.module.js PATH_SUFFIXES share/javascript/three REQUIRED
  DOC "three.js r111: Debian's libjs-three, or the npm package three@0.111.0")
set(three "${AEROBAKE_THREE_DIR}/build/three.module.js")
file(STRINGS "${three}" revision REGEX "REVISION = '111'")
if(NOT revision)
  message(FATAL_ERROR "${three} is not three.js r111; set AEROBAKE_THREE_DIR to a folder that holds that release")
endif()
file(CONFIGURE OUTPUT tsconfig.json @ONLY CONTENT [[{"compilerOptions": {"baseUrl": "@AEROBAKE_THREE_DIR@",
  "paths": {"three": ["./build/three.module.js"], "three/*": ["./*"]}}}]])

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.css *.html)
add_custom_command(OUTPUT shell.cpp
  BYPRODUCTS main.js page.css
  COMMAND "${AEROBAKE_ESBUILD}" "${CMAKE_CURRENT_SOURCE_DIR}/main.ts" "${CMAKE_CURRENT_SOURCE_DIR}/page.css"
          --bundle --minify --target=es2020 --tsconfig=tsconfig.json --log-level=warning --outdir=.
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS ${sources} embed.cmake "${three}"
  COMMENT "Bundling the report page"
  VERBATIM)

add_library(aerobake_page_shell STATIC "${CMAKE_CURRENT_BINARY_DIR}/shell.cpp")
aerobake_compile_options(aerobake_page_shell)
target_compile_features(aerobake_page_shell PRIVATE cxx_std_17)
target_include_directories(aerobake_page_shell PRIVATE .)
set_target_properties(aerobake_page_shell PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
