#include "aerobake/status.hpp"

namespace aerobake {

const char* describe(Status status) {
  switch (status) {
    case Status::Ok:
      return "ok";
    case Status::CannotOpenFile:
      return "the file cannot be opened; check its path and permissions";
    case Status::CannotMapFile:
      return "the file cannot be memory-mapped; read it into memory and open the bytes instead";
    case Status::Misaligned:
      return "the bank's bytes are not aligned; place them at a multiple of 8";
    case Status::NotABank:
      return "this is not an aerobake bank (no AERO identifier); pass a file that `aerobake bake` wrote";
    case Status::Truncated:
      return "the bank is cut short; copy or bake it again";
    case Status::TrailingBytes:
      return "other bytes follow the bank; pass its exact size, or bake it again";
    case Status::NewerFormat:
      return "the bank has a newer format than this runtime reads; update the runtime";
    case Status::BadChecksum:
      return "the bank's checksum does not match, so it is damaged; copy or bake it again";
    case Status::BadStructure:
      return "the bank's FlatBuffers structure is damaged; copy or bake it again";
    case Status::BadSize:
      return "a record in the bank has an impossible size; copy or bake it again";
    case Status::BadIndex:
      return "an index in the bank points outside it; copy or bake it again";
    case Status::BadValue:
      return "a value in the bank is not finite or is out of range; copy or bake it again";
    case Status::BadName:
      return "the bank's names are empty, repeated or out of order; copy or bake it again";
    case Status::NotAFractureSet:
      return "the bodies are not pieces of one fracture set with cluster data; bake the set with --split auto";
    case Status::InvalidArgument:
      return "a body was not found, or an argument is out of range or not finite; see the call's declaration";
    case Status::OutOfMemory:
      return "there is not enough memory; free some and try again";
    case Status::UnknownVolume:
      return "the wind field has no such volume; it may have been removed";
    case Status::NotConvex:
      return "the mesh is not one closed convex surface; pass its convex hull, or bake it";
    case Status::Degenerate:
      return "the mesh encloses no volume; give it some thickness, or make a cuboid with an edge of zero";
    case Status::DamagedState:
      return "the saved bytes are damaged or cut short; pass all that save() wrote";
    case Status::ForeignState:
      return "the bytes were saved from other bodies, banks or a newer release; load the same ones first";
    case Status::Busy:
      return "the air was changed from one of its own callbacks, or between step_part and finish_step; note the "
             "change, and make it after that call";
    case Status::ShapeMismatch:
      return "the engine's shape is turned or scaled so that the baked body fits it neither in the asset's frame nor "
             "in its node's; check the bake's axes and unit, or set the options' rotation or stretch";
    case Status::NotARigidBody:
      return "only rigid bodies take impulses, and a btMultiBody's links are none; join btRigidBody parts with "
             "constraints, or give each link compute_force through addLinkForce";
    case Status::UnknownBody:
      return "the engine's body is gone or is not attached, or it has no such control or part";
  }
  return "unknown status";
}

}  // namespace aerobake
