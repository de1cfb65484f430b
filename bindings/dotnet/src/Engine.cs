// What an Air asks of a physics engine; engine.hpp has each contract. A handle is the engine's own name for a body.
// An engine implements IEngine, and those of the others that it can.
using System;
using System.Numerics;

namespace Aerobake;

public interface IEngine {
  /// <summary>
  /// Sets each body's presence, and where that is the wanted one, all other fields. Idle is static, kinematic or out of
  /// the world. Destroyed detaches the body.
  /// </summary>
  void Read(ReadOnlySpan<ulong> ids, Presence wanted, Span<EngineBody> bodies);
  /// <summary>Adds each impulse at the centre of mass.</summary>
  void Push(ReadOnlySpan<EnginePush> pushes);
}

/// <summary>Without it, the wind wakes nothing.</summary>
public interface IWakesBodies {
  void Wake(ulong handle);
}

/// <summary>Without it, the centre of mass is at the baked centroid.</summary>
public interface IDescribesShapes {
  void Describe(ulong handle, Quaternion baked, ref EngineShape shape);
}

/// <summary>Sets the engine's own damping, and returns what it was. Without it, turn that off yourself.</summary>
public interface IExchangesDamping {
  EngineDamping ExchangeDamping(ulong handle, EngineDamping damping);
}

public partial struct EngineDamping {
  public EngineDamping(float linear, float angular) : this() => (Linear, Angular) = (linear, angular);
}

/// <summary>
/// Finds the point of a body's shape that lies farthest along a direction, from its centre of mass. With it, the air
/// knows a sleeping ball from a box.
/// </summary>
public interface IFindsFarthestPoints {
  bool FarthestPoint(ulong handle, Vector3 direction, out Vector3 point);
}

/// <summary>Gives a new piece the velocity that the whole has at its place, and its spin, and wakes it.</summary>
public interface IInheritsMotion {
  void InheritMotion(ulong piece, ulong whole);
}

/// <summary>Finds the nearest solid other than the body. Without it, nothing gives shelter and nothing takes off.</summary>
public interface ICastsRays {
  bool CastRay(ulong handle, Position from, Vector3 direction, float length, out EngineHit hit);
}

/// <summary>Gives a number that is the same for this body in a loaded game, where its handle is not.</summary>
public interface IIdentifiesBodies {
  ulong Identify(ulong handle);
}

/// <summary>
/// Returns how many bodies are awake, attached or not, and writes the handles of as many as fit, from the first on.
/// Without it, each step reads every sleeper.
/// </summary>
public interface IListsAwakeBodies {
  int ListAwake(int first, Span<ulong> ids);
}

/// <summary>
/// What <see cref="Air.AttachCloth"/> needs. For a cloth, <see cref="IEngine.Read"/> gives any point near it, no rotation, its
/// mean velocity and the mass of its free vertices. Its ShapeStamp must change when its mesh does.
/// </summary>
public interface IHasCloth {
  /// <summary>False for a body that is no cloth. Writes three indices for each triangle that fits, which may be none.</summary>
  bool DescribeCloth(ulong handle, out int vertexCount, out int triangleCount, Span<uint> indices);
  void ReadCloth(ulong handle, Span<EngineVertex> vertices);
  /// <summary>Adds to each vertex's velocity, and wakes nothing.</summary>
  void PushCloth(ulong handle, ReadOnlySpan<Vector3> velocityChanges);
}

/// <summary>With it, the air carries a body that spins fast in free flight.</summary>
public interface IExchangesGyroscopic {
  /// <summary>
  /// Sets the engine's own gyroscopic term, and leaves in <paramref name="setting"/> what it was. At 0, a step must leave the
  /// body's spin alone and turn it by just that. Returns false, and changes nothing, for a body that the air must not carry.
  /// </summary>
  bool ExchangeGyroscopic(ulong handle, ref uint setting);
}

/// <summary>Without it, a carried body gets the mean of its last step for its spin.</summary>
public interface ITurnsBodies : IExchangesGyroscopic {
  /// <summary>Makes the coming step turn the body as the mean spin would, although its spin will be the final one.</summary>
  void Turn(ulong handle, Vector3 meanSpin, Vector3 finalSpin, float dt);
}
