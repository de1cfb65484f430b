// The families of things that a bank holds. Banks store these numbers, so members are only ever appended.
#pragma once

#include <cstdint>

namespace aerobake {

/// How a body's forces are computed.
enum class Model {
  Box = 0,         ///< The fitted box: baked, a cluster of pieces, or made from a hull.
  PlainBox = 1,    ///< Kerner's, from three edge lengths.
  Table = 2,       ///< The 19-float cube map.
  Primitives = 3,  ///< Authored primitives, with no mesh under them.
};

/// Where a body's forces came from.
enum class Law {
  Basic = 0,       ///< Pressure in proportion to each element's normal speed.
  Calibrated = 1,  ///< Fitted to published measurements, with shadows, suction, friction, lift and stall.
  OpenFoam = 2,    ///< Solved by OpenFOAM.
  Imported = 3,    ///< Read from a file of measurements.
  Authored = 4,    ///< Primitives alone.
};

/// How a table combines translation and spin.
enum class Blend {
  Euclid = 0,
  Manhattan = 1,  ///< Kerner's published blend.
};

/// What a body is to its file.
enum class Role {
  Whole = 0,  ///< An object in its own right.
  Piece = 1,  ///< It breaks from its parent.
  Node = 2,   ///< One of the file's meshes that is no piece, for a game that moves it alone.
};

enum class PrimitiveKind : std::uint8_t { Sphere, Spinner, Plate, Slender, Foil, Canopy };

enum class Medium : std::uint8_t { Air, Water };

/// The word that files and reports use. It is static, and null for a number that is no member.
const char* name_of(Model model);
const char* name_of(Law law);
const char* name_of(Blend blend);
const char* name_of(Role role);
const char* name_of(PrimitiveKind kind);
const char* name_of(Medium medium);

}  // namespace aerobake
