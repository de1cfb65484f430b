#include "commands/commands.hpp"

namespace aerobake::detail {

Commands make_commands() {
  Commands commands;
  for (const auto make :
       {make_bake_command, make_init_command, make_inspect_command, make_view_command, make_eval_command,
        make_wind_command, make_simulate_command, make_verify_command, make_pack_command, make_diff_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace aerobake::detail
