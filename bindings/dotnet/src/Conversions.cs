// What the generated structs have beyond their fields.
using System.Numerics;

namespace Aerobake;

public partial struct Position {
  public static implicit operator Position(Vector3 point) => new(point.X, point.Y, point.Z);
}

public partial struct StepOptions {
  /// <summary>With Earth's gravity, along the down of each body's bank.</summary>
  public StepOptions(float dt) : this() => Dt = dt;
}

internal partial struct RawVec3 {
  public static implicit operator RawVec3(Vector3 v) => new() { X = v.X, Y = v.Y, Z = v.Z };
  public static implicit operator Vector3(RawVec3 v) => new(v.X, v.Y, v.Z);
}

/// <summary>An output has the same layout.</summary>
internal unsafe partial struct RawInput {
  /// <summary>A null array stays left out.</summary>
  public static RawInput Of<T>(T* values, int start = 0) where T : unmanaged =>
    new() { First = (nint)(values == null ? null : values + start), Stride = (nuint)sizeof(T) };
}
