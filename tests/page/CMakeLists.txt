# A browser adds nothing to a sanitized build; tools/page_test.cpp covers the code that writes pages there.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

if(AEROBAKE_PAGE_LACK)
  add_skipped_test(Page.InABrowser "this build has no report page")
  add_skipped_test(Page.Tornado "this build has no report page")
  return()
endif()

# Debian's Selenium is installed for the system's Python, whatever else is first on PATH.
find_program(AEROBAKE_SELENIUM_PYTHON python3 HINTS /usr/bin REQUIRED)
find_program(AEROBAKE_GECKODRIVER geckodriver)

# usage: add_browser_test(NAME COMMAND_TARGET DRIVER MODULE...), with an empty DRIVER for Chromium.
function(add_browser_test name baker driver)
  add_test(NAME ${name} COMMAND "${AEROBAKE_SELENIUM_PYTHON}" -B -m unittest -v ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS browser TIMEOUT 900 COST 1000
    ENVIRONMENT "AEROBAKE=$<TARGET_FILE:${baker}>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR};GECKODRIVER=${driver}")
endfunction()

if(AEROBAKE_SANDBOX_LACK)
  add_skipped_test(Page.InABrowser "this build's page has no runtime")
  add_browser_test(Page.WithoutWebAssembly aerobake "" without_module_test)
else()
  set(in_both handling_test sandbox_test tuning_test wind_test)
  add_browser_test(Page.InABrowser aerobake "" page_test ${in_both})
  if(AEROBAKE_GECKODRIVER)
    add_browser_test(Page.InFirefox aerobake "${AEROBAKE_GECKODRIVER}" ${in_both})
  else()
    add_skipped_test(Page.InFirefox "geckodriver was not found")
  endif()

  # An object of its own is linked before the library that has the module.
  add_executable(aerobake_without_module ../../tools/main.cpp ../../tools/page/module/no_module.cpp)
  aerobake_compile_options(aerobake_without_module)
  target_link_libraries(aerobake_without_module PRIVATE aerobake_tools)
  add_browser_test(Page.WithoutWebAssembly aerobake_without_module "" without_module_test)
endif()

if(TARGET example_tornado)
  add_test(NAME Page.Tornado COMMAND "${AEROBAKE_SELENIUM_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/tornado_test.py" -v)
  set_tests_properties(Page.Tornado PROPERTIES LABELS browser TIMEOUT 900 FIXTURES_REQUIRED tornado_page
    ENVIRONMENT "TORNADO_PAGE=${PROJECT_BINARY_DIR}/examples/tornado.html")
else()
  add_skipped_test(Page.Tornado "the tornado example was not built")
endif()
