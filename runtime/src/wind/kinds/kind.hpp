// What each file of this folder includes. A kind defines `check_volume`, `encode`, its `VolumeFormat` and its
// `WindModel`; the linker misses whichever it forgets.
#pragma once

#include <algorithm>

#include "wind/checker.hpp"
#include "wind/encoder.hpp"
#include "wind/run.hpp"
