using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading;

namespace Aerobake;

/// <summary>The bodies and wind volumes of one .aero file.</summary>
public sealed unsafe class Bank : IDisposable {
  readonly RawBank opened;
  readonly Body?[] known;

  Bank(Owner owner, RawBank opened) {
    Owner = owner;
    this.opened = opened;
    known = new Body[Native.aerobake_bank_body_count(opened)];
    Up = Native.aerobake_bank_up(opened);
    GC.KeepAlive(owner);
  }

  public int BodyCount => known.Length;
  /// <summary>The authored up, in the bank's axes.</summary>
  public Vector3 Up { get; }

  internal Owner Owner { get; }
  internal RawBank Raw => Owner.Checked(opened);
  /// <summary>For taking it out of what still holds it after it was disposed.</summary>
  internal RawBank HeldRaw => Owner.IsClosed ? default : opened;

  /// <summary>Maps the file, and checks all of it.</summary>
  public static Bank Open(string path) {
    Library.Require();
    Owner owner = Owner.Allocate(nameof(Bank), sizeof(RawMappedBank), Native.aerobake_mapped_bank_close);
    fixed (byte* text = Library.Encode(path)) owner.CheckMade(Native.aerobake_mapped_bank_open(owner.Pointer, text, default), path);
    return new Bank(owner, Native.aerobake_mapped_bank_bank(owner.Pointer));
  }

  /// <summary>Copies the bytes, and checks all of them.</summary>
  public static Bank Open(ReadOnlySpan<byte> bytes) {
    Library.Require();
    Owner owner = Owner.Allocate(nameof(Bank), bytes.Length);
    bytes.CopyTo(new Span<byte>((void*)owner.Pointer, bytes.Length));
    RawBank opened;
    owner.CheckMade(Native.aerobake_bank_open(&opened, (byte*)owner.Pointer, (nuint)bytes.Length, default), null);
    return new Bank(owner, opened);
  }

  /// <summary>By its name in the bank, such as <c>props/crate</c>.</summary>
  public Body? Find(string name) {
    RawBody found;
    fixed (byte* text = Library.Encode(name, stackalloc byte[256])) found = Native.aerobake_bank_find(Raw, text);
    Body? body = Native.aerobake_body_exists(found) != 0 ? Get((int)Native.aerobake_body_index(found)) : null;
    GC.KeepAlive(this);
    return body;
  }

  /// <summary><see cref="Find"/>, for a body that must be there.</summary>
  public Body Get(string name) => Find(name) ??
    throw new AerobakeException(AerobakeStatus.UnknownBody, $"the bank has no body \"{name}\"; `aerobake inspect` lists its names");

  /// <summary>Indices change when a bank is baked again, and names do not.</summary>
  public Body Get(int index) {
    RawBank bank = Raw;
    if ((uint)index >= known.Length) throw new ArgumentOutOfRangeException(nameof(index), $"the bank has {known.Length} bodies");
    if (known[index] == null)
      Interlocked.CompareExchange(ref known[index], new Body(Owner, Native.aerobake_bank_body(bank, (uint)index), index), null);
    return known[index]!;
  }

  /// <summary>The kilograms that the bake's settings gave a body, or 0.</summary>
  public float MassOf(Body body) {
    float mass = Native.aerobake_bank_mass(Raw, (uint)IndexOf(body));
    GC.KeepAlive(this);
    return mass;
  }

  /// <summary>What a whole or a chunk breaks into.</summary>
  public IReadOnlyList<Body> PiecesOf(Body whole) {
    int index = IndexOf(whole);
    return Enumerable.Range(0, BodyCount).Select(Get).Where(body => body.Info.Parent == index).ToArray();
  }

  /// <summary>Pieces of one fracture set that are still joined, as one body in the frame of their whole.</summary>
  public Body Cluster(IEnumerable<Body> pieces) {
    int[] indices = pieces.Select(IndexOf).ToArray();
    Owner custom = Body.AllocateCustom();
    AerobakeStatus status;
    fixed (int* first = indices) status = Native.aerobake_custom_body_make_cluster(custom.Pointer, Raw, (uint*)first, (nuint)indices.Length);
    GC.KeepAlive(this);
    return Body.TakeCustom(custom, status);
  }

  /// <summary>Its bodies can no longer be used. The memory stays for as long as an air or a field has any of it.</summary>
  public void Dispose() => Owner.Dispose();

  int IndexOf(Body body) => body.Owner == Owner ? body.Index : throw new ArgumentException("the body must be from this bank");
}
