// A plain single-threaded Jolt world of boxes, for the examples and tests. Nothing here is particular to aerobake.
#pragma once

#include <Jolt/Jolt.h>  // Jolt's other headers need this one first.

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

class JoltWorld {
  struct Library {
    Library() {
      JPH::RegisterDefaultAllocator();
      JPH::Factory::sInstance = new JPH::Factory();
      JPH::RegisterTypes();
    }
    ~Library() {
      JPH::UnregisterTypes();
      delete JPH::Factory::sInstance;
      JPH::Factory::sInstance = nullptr;
    }
  };

  /// Layer 0 is static and layer 1 moves. Everything collides.
  struct Layers final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
      return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "layer"; }
#endif
  };

  Library library_;
  Layers layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
  JPH::ObjectLayerPairFilter pair_filter_;
  JPH::TempAllocatorImpl scratch_{std::size_t{64} << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};

 public:
  explicit JoltWorld(JPH::uint max_bodies = 16384) {
    system.Init(max_bodies, 0, 65536, 32768, layers_, broad_filter_, pair_filter_);
  }

  JPH::BodyInterface& bodies() { return system.GetBodyInterface(); }

  /// A mass of 0 makes it static.
  JPH::BodyID add(const JPH::Shape* shape, float mass, JPH::RVec3Arg position,
                  JPH::QuatArg rotation = JPH::Quat::sIdentity(),
                  JPH::EActivation activation = JPH::EActivation::Activate) {
    JPH::BodyCreationSettings settings(
        shape, position, rotation, mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, mass > 0 ? 1 : 0);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mFriction = 0.5F;
    return bodies().CreateAndAddBody(settings, activation);
  }

  static JPH::Shape* box(JPH::Vec3Arg size) {
    return new JPH::BoxShape(size / 2, std::min(0.05F, size.ReduceMin() / 4));
  }

  JPH::BodyID add_box(JPH::Vec3Arg size, float mass, JPH::RVec3Arg center) { return add(box(size), mass, center); }

  void update(float dt, int collision_steps = 1) { system.Update(dt, collision_steps, &scratch_, &jobs_); }

  JPH::PhysicsSystem system;
};
