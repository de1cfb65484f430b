using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Aerobake;

/// <summary>One body within a compound.</summary>
public sealed class Part(Body body) {
  public Body Body { get; } = body;
  public Vector3 Position { get; set; }
  public Quaternion Rotation { get; set; } = Quaternion.Identity;
  public Vector3 Stretch { get; set; } = Vector3.One;

  internal RawPart Raw => new() { Body = Body.Raw, Position = Position, Rotation = Rotation, Stretch = Stretch };
}

/// <summary>
/// A shape's aerodynamics. One from a bank lasts until that is disposed, and any other as long as it is referred to.
/// </summary>
public sealed unsafe class Body {
  const string Refused = "the body cannot be made";
  readonly RawBody raw;
  readonly BodyInfo info;

  internal Body(Owner owner, RawBody raw, int index = -1) {
    Owner = owner;
    this.raw = raw;
    Index = index;
    Name = Marshal.PtrToStringUTF8(Native.aerobake_body_name(raw));
    info = Native.aerobake_body_get_info(raw);
    var controls = new string[Native.aerobake_body_control_count(raw)];
    for (uint i = 0; i < controls.Length; ++i) controls[i] = Marshal.PtrToStringUTF8(Native.aerobake_body_control_name(raw, i));
    Controls = controls;
    GC.KeepAlive(owner);
  }

  /// <summary>Empty for a body that is not in a bank.</summary>
  public string Name { get; }
  /// <summary>In its bank, or -1.</summary>
  public int Index { get; }
  public ref readonly BodyInfo Info => ref info;
  public IReadOnlyList<string> Controls { get; }

  internal Owner Owner { get; }
  internal RawBody Raw => Owner.Checked(raw);

  /// <summary>A box about the frame's zero. One edge of zero makes a sheet.</summary>
  public static Body Cuboid(Vector3 edges) {
    Owner custom = AllocateCustom();
    return TakeCustom(custom, Native.aerobake_custom_body_make_cuboid(custom.Pointer, edges));
  }

  /// <summary>Kerner's published box, from the same edges. It has twice a cube's drag, and never turns.</summary>
  public static Body KernerBox(Vector3 edges) {
    Owner custom = AllocateCustom();
    return TakeCustom(custom, Native.aerobake_custom_body_make_kerner_box(custom.Pointer, edges));
  }

  /// <summary>A piece of debris from its convex hull, with three indices for each triangle.</summary>
  public static Body Convex(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices) {
    if (indices.Length % 3 != 0) throw new ArgumentException("there must be three indices for each triangle");
    Owner custom = AllocateCustom();
    fixed (Vector3* points = vertices)
    fixed (int* corners = indices) {
      return TakeCustom(custom, Native.aerobake_custom_body_make_convex(
        custom.Pointer, RawInput.Of(points), (nuint)vertices.Length, (uint*)corners, (nuint)(indices.Length / 3)));
    }
  }

  /// <summary>Several bodies as one, which shade one another.</summary>
  public static Body Compound(params Part[] parts) {
    Owner derived = AllocateDerived();
    AerobakeStatus status;
    fixed (RawPart* first = Array.ConvertAll(parts, part => part.Raw))
      status = Native.aerobake_derived_body_make_compound(derived, first, (nuint)parts.Length);
    GC.KeepAlive(parts);
    return TakeDerived(derived, status);
  }

  /// <summary>Scaled along each of its axes. A negative factor mirrors.</summary>
  public Body Stretched(Vector3 stretch) {
    Owner derived = AllocateDerived();
    return TakeDerived(derived, Kept(Native.aerobake_derived_body_make_stretched(derived, Raw, stretch)));
  }

  /// <summary>At rest in still air, with the centre of mass at the centroid.</summary>
  public BodyState MakeState() => Kept(Native.aerobake_make_state(Raw));

  /// <summary>
  /// Force times a step is unstable on a light body. To move one, use an <see cref="Air"/> or
  /// <see cref="BodyBatch.ComputeImpulses"/>. The angles are in the order of <see cref="Controls"/>.
  /// </summary>
  public Wrench Force(BodyState state, ReadOnlySpan<float> angles = default) {
    fixed (float* first = angles) {
      state.Primitives.Angles = (IntPtr)first;
      state.Primitives.AngleCount = (nuint)angles.Length;
      return Kept(Native.aerobake_compute_force(Raw, &state));
    }
  }

  /// <summary>A particle with this body's mean drag as it tumbles.</summary>
  public Particle MakeParticle(float mass, float scale = 1) => Kept(Native.aerobake_make_particle(Raw, mass, scale));

  internal static Owner AllocateCustom() {
    Library.Require();
    return Owner.Allocate(nameof(Body), sizeof(RawCustomBody));
  }

  internal static Body TakeCustom(Owner custom, AerobakeStatus status) {
    custom.CheckMade(status, Refused);
    return new Body(custom, Native.aerobake_custom_body_body(custom.Pointer));
  }

  static Owner AllocateDerived() {
    Library.Require();
    return new Owner(nameof(Body), Native.aerobake_derived_body_create(default), Native.aerobake_derived_body_destroy);
  }

  static Body TakeDerived(Owner derived, AerobakeStatus status) {
    derived.CheckMade(status, Refused);
    return new Body(derived, Native.aerobake_derived_body_body(derived));
  }

  /// <summary>Keeps the memory through the call that gave the result.</summary>
  T Kept<T>(T result) {
    GC.KeepAlive(this);
    return result;
  }
}
