using System;
using System.Numerics;

namespace Aerobake;

/// <summary>Many particles of one kind.</summary>
public unsafe ref struct ParticleBatch {
  public Particle Particle { get; set; }
  public Position Anchor { get; set; }
  /// <summary>From the anchor.</summary>
  public ReadOnlySpan<Vector3> Position { get; set; }
  /// <summary>Read, and replaced.</summary>
  public Span<Vector3> Velocity { get; set; }
  public WindField? Wind { get; set; }
  public uint? Mask { get; set; }
  public float? Density { get; set; }
  public float? Viscosity { get; set; }

  /// <summary>Advances each velocity by one step of gravity and drag. The game moves the particles.</summary>
  public readonly void Step(double time, StepOptions step) {
    Library.Require();
    Library.RequireLength(nameof(Position), Position.Length, Velocity.Length, optional: false);
    RawParticleBatch batch = Native.aerobake_default_particle_batch();
    batch.Count = (nuint)Velocity.Length;
    batch.Particle = Particle;
    batch.Anchor = Anchor;
    batch.Wind = Wind?.Owner.Pointer ?? default;
    batch.Mask = Mask ?? batch.Mask;
    batch.Density = Density ?? batch.Density;
    batch.Viscosity = Viscosity ?? batch.Viscosity;
    fixed (Vector3* positions = Position, velocities = Velocity) {
      batch.Position = RawInput.Of(positions);
      batch.Velocity = RawInput.Of(velocities);
      Native.aerobake_step_particles(&batch, time, &step);
    }
    GC.KeepAlive(Wind);
  }
}
