using System;
using System.Numerics;

namespace Aerobake;

public partial struct EngineBody {
  /// <summary>
  /// Sets <see cref="InverseInertia"/> and <see cref="PrincipalAxes"/> from the rows, or the columns, of the inverse inertia
  /// tensor in the world's frame. Set <see cref="Rotation"/> first. An axis about which the tensor gives no turn is locked.
  /// </summary>
  public void SetInverseInertiaTensor(Vector3 x, Vector3 y, Vector3 z) {
    if (!(Rotation.LengthSquared() > 0))
      throw new InvalidOperationException("the body's Rotation is zero or no number; set it before SetInverseInertiaTensor");
    Quaternion rotation = Quaternion.Normalize(Rotation);
    // Starting from the body's own axes keeps those, and their order, where they are principal.
    Span<Vector3> axes = [Vector3.Transform(Vector3.UnitX, rotation),
      Vector3.Transform(Vector3.UnitY, rotation),
      Vector3.Transform(Vector3.UnitZ, rotation)];
    Span<double> tensor = stackalloc double[9];
    for (int i = 0; i < 9; ++i) {
      Vector3 left = axes[i / 3], right = axes[i % 3];
      tensor[i] = left.X * Jacobi.Dot(x, right) + left.Y * Jacobi.Dot(y, right) + left.Z * Jacobi.Dot(z, right);
    }
    PrincipalAxes = Jacobi.Diagonalise(tensor);
    // A tensor of floats cannot tell less than this from zero.
    double least = 2e-7 * (tensor[0] + tensor[4] + tensor[8]);
    float Unlocked(double value) => value > least ? (float)value : 0;
    InverseInertia = new Vector3(Unlocked(tensor[0]), Unlocked(tensor[4]), Unlocked(tensor[8]));
  }
}

/// <summary>Jacobi's method for a symmetric matrix of three rows.</summary>
internal static class Jacobi {
  const int MostSweeps = 8;

  public static double Dot(Vector3 a, Vector3 b) => (double)a.X * b.X + (double)a.Y * b.Y + (double)a.Z * b.Z;

  /// <summary>Leaves the eigenvalues on the diagonal, and returns the turn from their axes into the matrix's.</summary>
  public static Quaternion Diagonalise(Span<double> m) {
    Quaternion turn = Quaternion.Identity;
    double noise = 2e-7 * (Math.Abs(m[0]) + Math.Abs(m[4]) + Math.Abs(m[8]));
    for (int step = 0; step < 3 * MostSweeps; ++step) {
      int axis = step % 3, p = (axis + 1) % 3, q = (axis + 2) % 3;
      double product = (m[3 * p + q] + m[3 * q + p]) / 2;
      if (!(Math.Abs(product) > noise)) continue;
      double angle = Math.Atan(2 * product / (m[4 * p] - m[4 * q])) / 2, cos = Math.Cos(angle), sin = Math.Sin(angle);
      for (int k = 0; k < 3; ++k) Rotate(ref m[3 * p + k], ref m[3 * q + k], cos, sin);
      for (int k = 0; k < 3; ++k) Rotate(ref m[3 * k + p], ref m[3 * k + q], cos, sin);
      turn *= Quaternion.CreateFromAxisAngle(axis == 0 ? Vector3.UnitX : axis == 1 ? Vector3.UnitY : Vector3.UnitZ, (float)angle);
    }
    return Quaternion.Normalize(turn);
  }

  static void Rotate(ref double a, ref double b, double cos, double sin) => (a, b) = (cos * a + sin * b, cos * b - sin * a);
}
