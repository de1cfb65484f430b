// Outputs in a folder whose source is gone.
#pragma once

#include "batch/inputs.hpp"

namespace aerobake::detail {

/// An output's name tells its source's path only below a root, and several roots may bake into one folder. So the roots
/// are listed in a hidden file, which lies beside the folder so that it does not ship with the banks.
inline fs::path roots_file(const fs::path& output) {
  return output.parent_path() / ("." + output.filename().string() + ".roots");
}

/// Sorted. Only a file named like `crate.fbx.aero` can be an output, so no other is ever returned. With `record`, the
/// run's roots are added to the folder's list.
std::vector<fs::path> find_orphans(const Inputs& inputs, const fs::path& output, bool record);

}  // namespace aerobake::detail
