using System;
using System.Numerics;

namespace Aerobake;

/// <summary>
/// A <see cref="BodyState"/> for each of many bodies. A span may be longer than the bodies, or empty for its default.
/// Any number of threads may compute at once.
/// </summary>
public unsafe ref struct BodyBatch {
  /// <summary>The bodies whose handles go on the stack at once.</summary>
  const int Run = 128;

  public ReadOnlySpan<Body> Bodies { get; set; }
  public ReadOnlySpan<Quaternion> Rotation { get; set; }
  public ReadOnlySpan<Vector3> Velocity { get; set; }
  public ReadOnlySpan<Vector3> Spin { get; set; }
  public ReadOnlySpan<Vector3> WindVelocity { get; set; }
  public ReadOnlySpan<Vector3> WindSpin { get; set; }
  /// <summary>By default the centroid.</summary>
  public ReadOnlySpan<Vector3> CenterOfMassBody { get; set; }
  public ReadOnlySpan<float> Density { get; set; }
  public ReadOnlySpan<float> Scale { get; set; }
  public ReadOnlySpan<float> DragScale { get; set; }
  /// <summary>Impulses need it.</summary>
  public ReadOnlySpan<float> Mass { get; set; }
  /// <summary>By default that of the shape at uniform density.</summary>
  public ReadOnlySpan<Inertia> InertiaBody { get; set; }
  public ReadOnlySpan<float> GravityScale { get; set; }
  /// <summary>For a body that is not in free fall: all that the engine will add to its motion. It takes the place of gravity.</summary>
  public ReadOnlySpan<Vector3> Acceleration { get; set; }
  public ReadOnlySpan<Vector3> SpinAcceleration { get; set; }

  public readonly void ComputeForces(Span<Vector3> force, Span<Vector3> torque = default) => Compute(null, force, torque);

  /// <summary>The stable step: add each impulse at the centre of mass, before the engine adds gravity.</summary>
  public readonly void ComputeImpulses(StepOptions step, Span<Vector3> linear, Span<Vector3> angular = default) {
    Library.RequireLength(nameof(Mass), Mass.Length, Bodies.Length, optional: false);
    Compute(step, linear, angular);
  }

  readonly void RequireLengths(int linear, int angular) {
    int count = Bodies.Length;
    Library.RequireLength("the result", linear, count, optional: false);
    Library.RequireLength("the angular result", angular, count);
    Library.RequireLength(nameof(Rotation), Rotation.Length, count);
    Library.RequireLength(nameof(Velocity), Velocity.Length, count);
    Library.RequireLength(nameof(Spin), Spin.Length, count);
    Library.RequireLength(nameof(WindVelocity), WindVelocity.Length, count);
    Library.RequireLength(nameof(WindSpin), WindSpin.Length, count);
    Library.RequireLength(nameof(CenterOfMassBody), CenterOfMassBody.Length, count);
    Library.RequireLength(nameof(Density), Density.Length, count);
    Library.RequireLength(nameof(Scale), Scale.Length, count);
    Library.RequireLength(nameof(DragScale), DragScale.Length, count);
    Library.RequireLength(nameof(InertiaBody), InertiaBody.Length, count);
    Library.RequireLength(nameof(GravityScale), GravityScale.Length, count);
    Library.RequireLength(nameof(Acceleration), Acceleration.Length, count);
    Library.RequireLength(nameof(SpinAcceleration), SpinAcceleration.Length, count);
  }

  readonly void Compute(StepOptions? step, Span<Vector3> linear, Span<Vector3> angular) {
    RequireLengths(linear.Length, angular.Length);
    RawBody* handles = stackalloc RawBody[Run];
    Vector3* unwanted = stackalloc Vector3[Run];
    fixed (Quaternion* rotation = Rotation)
    fixed (Inertia* inertias = InertiaBody)
    fixed (Vector3* centers = CenterOfMassBody, velocity = Velocity, spin = Spin, windVelocity = WindVelocity, windSpin = WindSpin)
    fixed (Vector3* acceleration = Acceleration, spinAcceleration = SpinAcceleration, linears = linear, angulars = angular)
    fixed (float* density = Density, scale = Scale, dragScale = DragScale, mass = Mass, gravityScale = GravityScale) {
      for (int start = 0; start < Bodies.Length; start += Run) {
        int count = Math.Min(Run, Bodies.Length - start);
        for (int i = 0; i < count; ++i) handles[i] = Bodies[start + i].Raw;
        var batch = new RawBodyBatch {
          Count = (nuint)count,
          Body = RawInput.Of(handles),
          Rotation = RawInput.Of(rotation, start),
          Velocity = RawInput.Of(velocity, start),
          Spin = RawInput.Of(spin, start),
          WindVelocity = RawInput.Of(windVelocity, start),
          WindSpin = RawInput.Of(windSpin, start),
          CenterOfMassBody = RawInput.Of(centers, start),
          Density = RawInput.Of(density, start),
          Scale = RawInput.Of(scale, start),
          DragScale = RawInput.Of(dragScale, start),
        };
        RawInput first = RawInput.Of(linears, start), second = RawInput.Of(angulars != null ? angulars + start : unwanted);
        if (step is StepOptions options) {
          var masses = new RawMassBatch {
            Mass = RawInput.Of(mass, start),
            InertiaBody = RawInput.Of(inertias, start),
            GravityScale = RawInput.Of(gravityScale, start),
            Acceleration = RawInput.Of(acceleration, start),
            SpinAcceleration = RawInput.Of(spinAcceleration, start),
          };
          Native.aerobake_compute_impulses(&batch, &masses, &options, first, second);
        } else {
          Native.aerobake_compute_forces(&batch, first, second);
        }
        // Reading one after the call keeps the whole array, and so every body's memory, through it.
        GC.KeepAlive(Bodies[start]);
      }
    }
  }
}
