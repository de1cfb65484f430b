// Prints the drag of a crate in a wind of 20 m/s, after a trip through the game's own FlatBuffers.
#include <aerobake/aerobake.hpp>
#include <cstdio>

#include "save_generated.h"

int main(int argc, char** argv) {
  aerobake::MappedBank file;
  if (argc != 2 || file.open(argv[1]) != aerobake::Status::Ok) return 1;
  aerobake::BodyState state;
  state.wind_velocity = {20, 0, 0};
  const aerobake::Wrench wrench = aerobake::compute_force(file.bank().find("crate"), state);

  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(CreateSave(builder, wrench.force.x));
  flatbuffers::Verifier verifier(builder.GetBufferPointer(), builder.GetSize());
  if (!VerifySaveBuffer(verifier)) return 1;
  std::printf("%.9g\n", GetSave(builder.GetBufferPointer())->drag());
  return 0;
}
