#include "geometry/ray_scene.hpp"

#if AEROBAKE_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>

#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

#if AEROBAKE_EMBREE_MAJOR >= 4
using QueryContext = RTCRayQueryContext;
#else
using QueryContext = RTCIntersectContext;
#endif

struct HitContext {
  QueryContext embree;
  const std::function<void(std::uint32_t, double)>* visit;
};

/// Rejects each hit after reporting it, so that the ray goes on.
void report_hit(const RTCFilterFunctionNArguments* hit) {
  const auto* visit = reinterpret_cast<const HitContext*>(hit->context)->visit;
  if (visit == nullptr) return;
  (*visit)(RTCHitN_primID(hit->hit, hit->N, 0), RTCRayN_tfar(hit->ray, hit->N, 0));
  hit->valid[0] = 0;
}

RTCDevice shared_device() {
  // Never released: worker threads may outlive the destructors of statics.
  // Embree's wider instruction sets round otherwise, which would make a bank's bytes depend on the processor.
  static RTCDevice device = rtcNewDevice("hugepages=0,set_affinity=0,max_isa=sse2");
  if (device == nullptr) fail<Fault::Io>("Embree cannot start on this processor; bake on another machine");
  return device;
}

RTCRay embree_ray(const Ray& ray) {
  const glm::vec3 from(ray.from);
  const glm::vec3 to(ray.direction);
  return {from.x, from.y, from.z, 0, to.x, to.y, to.z, 0, static_cast<float>(ray.length), ~0U, 0, 0};
}

bool occluded(RTCScene scene, const Ray& ray, const std::function<void(std::uint32_t, double)>* visit) {
  RTCRay query = embree_ray(ray);
  HitContext context = {{}, visit};
#if AEROBAKE_EMBREE_MAJOR >= 4
  rtcInitRayQueryContext(&context.embree);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.context = &context.embree;
  rtcOccluded1(scene, &query, &arguments);
#else
  rtcInitIntersectContext(&context.embree);
  rtcOccluded1(scene, &context.embree, &query);
#endif
  return query.tfar < 0;
}

}  // namespace

RayScene::RayScene(const Mesh& mesh) : scene_(rtcNewScene(shared_device()), rtcReleaseScene) {
  const std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)> geometry(
      rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
  auto* vertices = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
      geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), mesh.vertices.size()));
  auto* triangles = static_cast<Indices*>(rtcSetNewGeometryBuffer(
      geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(Indices), mesh.triangles.size()));
  if (vertices == nullptr || triangles == nullptr) throw std::bad_alloc();
  std::copy(mesh.vertices.begin(), mesh.vertices.end(), vertices);
  std::copy(mesh.triangles.begin(), mesh.triangles.end(), triangles);

  // A huge mesh gets about one short ray for each triangle, so a quick build beats a good tree.
  const RTCBuildQuality quality = mesh.triangles.size() > 100'000 ? RTC_BUILD_QUALITY_LOW : RTC_BUILD_QUALITY_MEDIUM;
  rtcSetGeometryBuildQuality(geometry.get(), quality);
  rtcSetGeometryOccludedFilterFunction(geometry.get(), report_hit);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(scene_.get(), geometry.get());
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene_.get(), quality);
  rtcCommitScene(scene_.get());
  if (rtcGetDeviceError(shared_device()) != RTC_ERROR_NONE) throw std::bad_alloc();
}

bool RayScene::blocked(const Ray& ray) const { return occluded(scene_.get(), ray, nullptr); }

void RayScene::each_hit(const Ray& ray, const std::function<void(std::uint32_t, double)>& visit) const {
  occluded(scene_.get(), ray, &visit);
}

double RayScene::first_hit(const Ray& ray) const {
  RTCRayHit query = {embree_ray(ray), {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if AEROBAKE_EMBREE_MAJOR >= 4
  rtcIntersect1(scene_.get(), &query);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene_.get(), &context, &query);
#endif
  return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? std::numeric_limits<double>::infinity() : query.ray.tfar;
}

}  // namespace aerobake::detail
