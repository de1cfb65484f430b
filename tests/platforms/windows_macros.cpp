// The public headers must compile after <windows.h> and its macros. MinGW's C++ library turns min and max off, so the
// macros are defined here, after the standard headers, which in Visual Studio withstand them.
#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
// NOLINTEND(readability-identifier-naming)

#include "aerobake/aerobake.h"
#include "aerobake/aerobake.hpp"
#include "aerobake/engine_air.hpp"
