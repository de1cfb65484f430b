// A plain single-threaded Jolt world of boxes and cloth, for the examples and tests. Nothing here is particular to
// aerobake.
#pragma once

#include <Jolt/Jolt.h>  // Jolt's other headers need this one first.

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <vector>

class JoltWorld {
  /// Jolt is set up for as long as there is any world.
  struct Library {
    static inline int worlds = 0;

    Library() {
      if (worlds++ > 0) return;
      JPH::RegisterDefaultAllocator();
      JPH::Factory::sInstance = new JPH::Factory();
      JPH::RegisterTypes();
    }
    ~Library() {
      if (--worlds > 0) return;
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

  /// A sheet of `columns` by `rows` cells, with the edges `along` and `across` from its `corner`. Its vertices come row
  /// by row, and `is_pinned(column, row)` tells which stay where they are. `weight` is in kg/m².
  template <class IsPinned>
  JPH::BodyID add_cloth(JPH::RVec3Arg corner, JPH::Vec3Arg along, JPH::Vec3Arg across, JPH::uint columns,
                        JPH::uint rows, float weight, const IsPinned& is_pinned) {
    const JPH::Ref<JPH::SoftBodySharedSettings> sheet = new JPH::SoftBodySharedSettings;
    const auto share = [](JPH::uint part, JPH::uint whole) {
      return static_cast<float>(part) / static_cast<float>(whole);
    };
    const float cell_mass = weight * along.Cross(across).Length() * share(1, columns * rows);
    for (JPH::uint row = 0; row <= rows; ++row) {
      for (JPH::uint column = 0; column <= columns; ++column) {
        JPH::SoftBodySharedSettings::Vertex& vertex = sheet->mVertices.emplace_back();
        (along * share(column, columns) + across * share(row, rows)).StoreFloat3(&vertex.mPosition);
        const float cells = (column % columns == 0 ? 0.5F : 1) * (row % rows == 0 ? 0.5F : 1);
        vertex.mInvMass = is_pinned(column, row) ? 0 : 1 / (cells * cell_mass);
        if (column == 0 || row == 0) continue;
        const JPH::uint last = row * (columns + 1) + column, above = last - columns - 1;
        sheet->AddFace({above - 1, above, last});
        sheet->AddFace({above - 1, last, last - 1});
      }
    }
    const JPH::SoftBodySharedSettings::VertexAttributes weave(0, 1e-2F, FLT_MAX);
    sheet->CreateConstraints(&weave, 1);
    sheet->Optimize();
    return bodies().CreateAndAddSoftBody({sheet, corner, JPH::Quat::sIdentity(), 1}, JPH::EActivation::Activate);
  }

  static constexpr JPH::uint flag_columns = 15, flag_rows = 10;

  /// A flag that is pinned along its hoist, which runs `height` down from `top`. It starts spread out along `fly`.
  JPH::BodyID add_flag(JPH::RVec3Arg top, JPH::Vec3Arg fly, float height, float weight = 0.15F) {
    return add_cloth(top, fly, {0, -height, 0}, flag_columns, flag_rows, weight,
                     [](JPH::uint column, JPH::uint /*row*/) { return column == 0; });
  }

  const JPH::SoftBodyMotionProperties& cloth(JPH::BodyID id) const {
    return *static_cast<const JPH::SoftBodyMotionProperties*>(
        system.GetBodyLockInterfaceNoLock().TryGetBody(id)->GetMotionProperties());
  }

  /// Where a cloth's vertices are in the world. `cloth(id).GetFaces()` has its triangles.
  std::vector<JPH::RVec3> cloth_points(JPH::BodyID id) const {
    const JPH::RMat44 pose = system.GetBodyInterfaceNoLock().GetCenterOfMassTransform(id);
    std::vector<JPH::RVec3> points;
    for (const JPH::SoftBodyVertex& vertex : cloth(id).GetVertices()) points.push_back(pose * vertex.mPosition);
    return points;
  }

  void update(float dt, int collision_steps = 1) { system.Update(dt, collision_steps, &scratch_, &jobs_); }

  JPH::PhysicsSystem system;
};
