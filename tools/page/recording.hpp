// Bodies in flight, frame by frame, for a page to play back. Everything is in the bank's axes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "aerobake/wind.hpp"

namespace aerobake::detail {

struct Recording {
  struct Flyer {
    Body body;
    Vec3 center_of_mass;
    std::size_t group = 0;
  };
  /// Of the centre of mass.
  struct Sample {
    Position position;
    Quat rotation;
    Vec3 velocity;
    Vec3 spin;
  };

  std::string title;
  Bank bank;
  Bank wind_bank;
  std::string bank_file = "BANK", wind_bank_file = "BANK";  ///< For the commands that the page offers.
  const WindField* field = nullptr;  ///< Holds the volumes of `wind_bank`, wherever they were moved to.
  Vec3 steady_wind;
  std::optional<double> ground;  ///< Its height.
  bool close_up = false;         ///< The page starts at life size, and stays on the place where the flyers start.
  std::string source;            ///< The mesh or folder that the bank was baked from. Empty to ask the cache.
  std::vector<std::string> groups;
  std::vector<Flyer> flyers;
  std::vector<double> times;    ///< Rising.
  std::vector<Sample> samples;  ///< At each time, one for each flyer.
};

}  // namespace aerobake::detail
