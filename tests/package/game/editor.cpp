// Bakes a crate of 1 m in memory, and prints its drag in a wind of 20 m/s to three digits.
#include <aerobake/aerobake.hpp>
#include <aerobake/bank_builder.hpp>
#include <cstdio>

int main() {
  aerobake::Geometry crate;
  crate.hulls = {{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 1, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 0}, {1, 1, 1}}};
  aerobake::BankBuilder builder;
  builder.add_body("crate", crate);
  const std::vector<std::uint8_t> bytes = builder.bytes();

  aerobake::Bank bank;
  if (bank.open(bytes.data(), bytes.size()) != aerobake::Status::Ok) return 1;
  aerobake::BodyState state;
  state.wind_velocity = {20, 0, 0};
  std::printf("%.3g\n", aerobake::compute_force(bank.find("crate"), state).force.x);
  return 0;
}
