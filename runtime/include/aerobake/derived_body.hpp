// `DerivedBody` and `Part`: bodies that are stretched, mirrored or joined.
#pragma once

#include "aerobake/custom_body.hpp"
