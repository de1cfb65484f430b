using System.Numerics;

namespace Aerobake;

/// <summary>
/// One body's time at rest, for an engine whose own timer cannot follow <see cref="EnginePush.KeepAwake"/>: one that nothing
/// restarts, or one that every impulse restarts. The defaults are Godot's.
/// </summary>
public sealed class SleepTimer {
  float stillSeconds;

  /// <summary>How long a body must stay below both speeds.</summary>
  public float Seconds { get; set; } = 0.5f;
  public float MaxSpeed { get; set; } = 0.1f;
  /// <summary>In rad/s.</summary>
  public float MaxSpin { get; set; } = 0.14f;
  public bool HasSettled => stillSeconds >= Seconds;

  /// <summary>For <see cref="IWakesBodies.Wake"/>.</summary>
  public void Restart() => stillSeconds = 0;

  /// <summary>For each of the body's pushes, with its motion from before the impulse.</summary>
  public void Advance(in EnginePush push, Vector3 velocity, Vector3 spin, float dt) {
    bool isStill = !push.KeepAwake && velocity.Length() < MaxSpeed && spin.Length() < MaxSpin;
    stillSeconds = push.MaySleep ? Seconds : isStill ? stillSeconds + dt : 0;
  }
}
