/* Prints the drag of a crate in a wind of 20 m/s. */
#include <aerobake/aerobake.h>
#include <stdio.h>

int main(int argc, char** argv) {
  aerobake_mapped_bank file = {{0}};
  if (argc != 2 || aerobake_mapped_bank_open(&file, argv[1], NULL) != AEROBAKE_OK) return 1;
  const aerobake_body crate = aerobake_bank_find(aerobake_mapped_bank_bank(&file), "crate");
  aerobake_body_state state = aerobake_default_body_state();
  state.wind_velocity.x = 20;
  printf("%.9g\n", aerobake_compute_force(crate, &state).force.x);
  aerobake_mapped_bank_close(&file);
  return 0;
}
