// FlatBuffers and the generated code, under a private namespace, so that a game may link any other
// version of FlatBuffers beside this one. Include it from one source file of a library, never a header.
#pragma once

#define flatbuffers aerobake_flatbuffers  // NOLINT(readability-identifier-naming)
#include "bank_generated.h"
#undef flatbuffers
