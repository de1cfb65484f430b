# Puts the current folder's main.js and page.css into SOURCE/page.html, and writes that as shell.cpp.
# Run with cmake -P.
file(READ main.js script)
file(READ page.css style)
file(READ "${SOURCE}/page.html" html)
if(script MATCHES "</script|<!--")
  message(FATAL_ERROR "The page's script holds '${CMAKE_MATCH_0}', which would end it early in a browser")
endif()
string(REPLACE "<link rel=\"stylesheet\" href=\"page.css\" />" "<style>${style}</style>" html "${html}")
string(REPLACE "<script src=\"main.js\"></script>" "<script>${script}</script>" html "${html}")

# Compilers limit the length of one literal.
set(part_length 16000)
string(LENGTH "${html}" length)
set(parts "")
foreach(start RANGE 0 ${length} ${part_length})
  string(SUBSTRING "${html}" ${start} ${part_length} part)
  string(APPEND parts "R\"aerobake(${part})aerobake\",\n")
endforeach()
file(WRITE shell.cpp "#include \"shell.hpp\"
std::string aerobake::detail::page_shell() {
  static const char* const parts[] = {${parts}};
  std::string shell;
  for (const char* part : parts) shell += part;
  return shell;
}
")
