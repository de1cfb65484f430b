/* Stands for a game: maps a bank, and for each line of input prints the name of its first body. */
#include <aerobake/aerobake.h>
#include <stdio.h>

int main(int argc, char** argv) {
  aerobake_mapped_bank file = {{0}};
  if (argc != 2 || aerobake_mapped_bank_open(&file, argv[1], NULL) != AEROBAKE_OK) return 1;
  for (char line[8]; fgets(line, sizeof line, stdin) != NULL;) {
    puts(aerobake_body_name(aerobake_bank_body(aerobake_mapped_bank_bank(&file), 0)));
    fflush(stdout);
  }
  aerobake_mapped_bank_close(&file);
  return 0;
}
