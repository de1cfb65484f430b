#pragma once

#include "aerobake/custom_body.hpp"

namespace aerobake {

/// The name under which stretched and compound bodies are usually made.
using DerivedBody = CustomBody;

}  // namespace aerobake
