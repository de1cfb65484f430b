// A bank's checks ask these whether a number is a member, so a member without a name cannot be stored.
#include "aerobake/kinds.hpp"

namespace aerobake {

const char* name_of(Model model) {
  switch (model) {
    case Model::Box:
      return "box";
    case Model::PlainBox:
      return "plain box";
    case Model::Table:
      return "table";
    case Model::Primitives:
      return "primitives";
  }
  return nullptr;
}

const char* name_of(Law law) {
  switch (law) {
    case Law::Basic:
      return "basic";
    case Law::Calibrated:
      return "calibrated";
    case Law::OpenFoam:
      return "openfoam";
    case Law::Imported:
      return "imported";
    case Law::Authored:
      return "authored";
  }
  return nullptr;
}

const char* name_of(Blend blend) {
  switch (blend) {
    case Blend::Euclid:
      return "euclid";
    case Blend::Manhattan:
      return "manhattan";
  }
  return nullptr;
}

const char* name_of(Role role) {
  switch (role) {
    case Role::Whole:
      return "whole";
    case Role::Piece:
      return "piece";
    case Role::Node:
      return "node";
  }
  return nullptr;
}

const char* name_of(PrimitiveKind kind) {
  switch (kind) {
    case PrimitiveKind::Sphere:
      return "sphere";
    case PrimitiveKind::Spinner:
      return "spinner";
    case PrimitiveKind::Plate:
      return "plate";
    case PrimitiveKind::Slender:
      return "slender";
    case PrimitiveKind::Foil:
      return "foil";
    case PrimitiveKind::Canopy:
      return "canopy";
  }
  return nullptr;
}

const char* name_of(Medium medium) {
  switch (medium) {
    case Medium::Air:
      return "air";
    case Medium::Water:
      return "water";
  }
  return nullptr;
}

}  // namespace aerobake
