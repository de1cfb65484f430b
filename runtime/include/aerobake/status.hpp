#pragma once

namespace aerobake {

/// The outcome of a call that can fail. The numbers are fixed; new ones are appended.
enum class Status {
  Ok = 0,
  CannotOpenFile = 1,
  CannotMapFile = 2,
  Misaligned = 3,
  NotABank = 4,
  Truncated = 5,
  TrailingBytes = 6,
  NewerFormat = 7,
  BadChecksum = 8,
  BadStructure = 9,
  BadSize = 10,
  BadIndex = 11,
  BadValue = 12,
  BadName = 13,
  NotAFractureSet = 14,
  InvalidArgument = 15,
  OutOfMemory = 16,
  UnknownVolume = 17,
  NotConvex = 18,
  Degenerate = 19,
  DamagedState = 20,
  ForeignState = 21,
  UnknownBody = 22,
  Busy = 23,
  ShapeMismatch = 24,
  NotARigidBody = 25,
};

/// The cause and the remedy, in English. The text is static and never null.
const char* describe(Status status);

}  // namespace aerobake
