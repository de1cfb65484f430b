using System;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Aerobake;

/// <summary>A colour is 0xRRGGBB.</summary>
public delegate void LineSink(Position from, Position to, uint color);

/// <summary>The share of the wind that an obstacle passes: 1 for one that gives no shelter. It would otherwise pass its own.</summary>
public delegate float ShelterFilter(ulong obstacle, float own);

/// <summary>
/// The air of one physics world. Attaching allocates, and a tick never does. But for <see cref="StepPart"/>, call it from
/// one thread. An exception from the engine comes out of the call that reached it.
/// </summary>
public sealed unsafe class Air : IDisposable {
  readonly Callbacks callbacks;
  readonly IntPtr user;
  readonly Owner owner;
  readonly Attached attached;
  WindField? wind;

  public Air(IEngine engine, AirOptions options = default) {
    Library.Require();
    callbacks = new Callbacks(engine ?? throw new ArgumentNullException(nameof(engine)));
    // Weak, since an engine that refers to its air would otherwise keep both for ever.
    GCHandle handle = GCHandle.Alloc(callbacks, GCHandleType.Weak);
    user = GCHandle.ToIntPtr(handle);
    RawEngine calls = callbacks.MakeEngine(user);
    IntPtr air;
    Library.Check(Native.aerobake_air_create(&calls, default, &air));
    owner = new Owner(nameof(Air), air, pointer => {
      Native.aerobake_air_destroy(pointer);
      handle.Free();
    });
    attached = new Attached(owner);
    SetOptions(options);
  }

  /// <summary>Null for still air.</summary>
  public WindField? Wind {
    get => wind;
    set {
      Options = Options with { Wind = value?.Owner.Pointer ?? default };
      if (value != null) owner.Hold(value.Owner);
      if (wind != null) owner.LetGo(wind.Owner);
      wind = value;
    }
  }

  /// <summary>Called for each hit of <see cref="ICastsRays.CastRay"/> that names its obstacle. Null for none.</summary>
  public ShelterFilter? ShelterFilter {
    get => callbacks.Filter;
    set {
      Options = Options with { ShelterFilter = value != null ? new() { Porosity = Callbacks.PorosityPointer, User = user } : default };
      callbacks.Filter = value;
    }
  }

  public int AttachedCount => (int)Native.aerobake_air_attached_count(owner.Open);

  Owner Changing {
    get {
      Library.RequireNoCallback();
      return owner.Open;
    }
  }

  RawAirOptions Options {
    get {
      var options = new RawAirOptions { StructSize = (nuint)sizeof(RawAirOptions) };
      Library.Check(Native.aerobake_air_get_options(owner.Open, &options));
      return options;
    }
    set => Library.Check(Native.aerobake_air_set_options(Changing, &value));
  }

  public void SetOptions(AirOptions options) => Options = options.Over(Options);

  /// <summary>Gives a body shaped drag. Attach it again after changing its shape.</summary>
  public void Attach(ulong handle, Body body, AttachOptions options = default) {
    Vector3* room = stackalloc Vector3[2];
    RawAttachOptions raw = options.ToRaw(room);
    Finish(Native.aerobake_air_attach(Changing, handle, body.Raw, &raw), handle, [body.Owner]);
  }

  /// <summary>Several baked bodies as one, which shade one another.</summary>
  public void Attach(ulong handle, Part[] parts, AttachOptions options = default) {
    Vector3* room = stackalloc Vector3[2];
    RawAttachOptions raw = options.ToRaw(room);
    Owner[] owners = Array.ConvertAll(parts, part => part.Body.Owner);
    fixed (RawPart* first = Array.ConvertAll(parts, part => part.Raw))
      Finish(Native.aerobake_air_attach_parts(Changing, handle, first, (nuint)parts.Length, &raw), handle, owners);
  }

  /// <summary>Gives a soft body air on its own triangles. The engine must implement <see cref="IHasCloth"/>.</summary>
  public void AttachCloth(ulong handle, ClothOptions options = default) {
    RawClothOptions raw = options.ToRaw();
    AerobakeStatus status = Native.aerobake_air_attach_cloth(Changing, handle, &raw);
    if (status == AerobakeStatus.InvalidArgument) {
      callbacks.ThrowHeld();
      throw new AerobakeException(status, callbacks.HasCloth
        ? $"body {handle} is no cloth, or has no triangles; use Attach for a rigid body"
        : "the engine gives the air no cloth; implement IHasCloth");
    }
    Finish(status, handle, []);
  }

  /// <summary>Change the engine's shape first. The new part is the last.</summary>
  public void AddPart(ulong handle, Part part) {
    RawPart raw = part.Raw;
    Finish(Native.aerobake_air_add_part(Changing, handle, &raw), handle, [.. attached[handle], part.Body.Owner]);
  }

  public void RemovePart(ulong handle, int index) =>
    Finish(Native.aerobake_air_remove_part(Changing, handle, (nuint)index), handle, attached[handle].Where((_, i) => i != index).ToArray());

  /// <summary>Gives the engine's damping back. False if the body was not attached.</summary>
  public bool Detach(ulong handle) {
    AerobakeStatus status = Native.aerobake_air_detach(Changing, handle);
    Finish(status == AerobakeStatus.UnknownBody ? AerobakeStatus.Ok : status, handle, []);
    return status == AerobakeStatus.Ok;
  }

  /// <summary>Turns a control to an angle in radians, where it stays.</summary>
  public void SetAngle(ulong handle, string control, float angle) {
    fixed (byte* text = Library.Encode(control, stackalloc byte[256]))
      Library.Check(Native.aerobake_air_set_angle(Changing, handle, text, angle), control);
  }

  /// <summary>With null, the body gets the water of the options again.</summary>
  public void SetWater(ulong handle, Water? water) {
    Water given = water ?? default;
    Library.Check(Native.aerobake_air_set_water(Changing, handle, water != null ? &given : null));
  }

  /// <summary>Multiplies the wind at this body, for shelter that the game finds.</summary>
  public void SetExposure(ulong handle, float exposure) => Library.Check(Native.aerobake_air_set_exposure(Changing, handle, exposure));

  /// <summary>Hands a body's options and motion to the pieces that the game has just made. Destroy the whole afterwards.</summary>
  public void BreakInto(ulong whole, params (ulong Handle, Body Body)[] pieces) {
    AerobakeStatus status;
    fixed (RawAirPiece* first = Array.ConvertAll(pieces, piece => new RawAirPiece { Handle = piece.Handle, Body = piece.Body.Raw }))
      status = Native.aerobake_air_break_into(Changing, whole, RawInput.Of(first), (nuint)pieces.Length);
    // After a failure, a piece may have its new body or an older one.
    foreach ((ulong handle, Body body) in pieces) attached[handle] = status == AerobakeStatus.Ok ? [body.Owner] : [.. attached[handle], body.Owner];
    if (!attached.TryGetLoad(whole, out _)) attached[whole] = [];
    Finish(status);
  }

  /// <summary>
  /// Moves each body of one bank to the one of its name in another. Returns how many lack one; those are detached. So
  /// null unloads a bank.
  /// </summary>
  public int SwapBank(Bank from, Bank? to) {
    AerobakeStatus status;
    int missing = (int)Native.aerobake_air_swap_bank(Changing, from.HeldRaw, to?.Raw ?? default, &status);
    if (status == AerobakeStatus.Ok) attached.Replace(part => part == from.Owner ? to?.Owner ?? part : part);
    Finish(status);
    return missing;
  }

  /// <summary>Call it once before each update of the engine, with the game's time. Returns how many bodies it woke.</summary>
  public int BeginTick(double time) {
    int woken = (int)Native.aerobake_air_begin_tick(Changing, time);
    Finish();
    return woken;
  }

  /// <summary>Applies the impulses of one sub-step, before the engine adds gravity.</summary>
  public void Step(float dt) {
    Native.aerobake_air_step(Changing, dt);
    Finish();
  }

  /// <summary><see cref="Step"/> for jobs: run each part on any thread, and then <see cref="FinishStep"/> on one.</summary>
  public void StepPart(float dt, int part, int parts) {
    if (part < 0 || part >= parts) throw new ArgumentOutOfRangeException(nameof(part));
    Native.aerobake_air_step_part(Changing, dt, (nuint)part, (nuint)parts);
    GC.KeepAlive(this);
  }

  public void FinishStep(float dt) {
    Native.aerobake_air_finish_step(Changing, dt);
    Finish();
  }

  /// <summary>The baked body's mass properties at uniform density, in the engine body's frame. Null if it is not attached.</summary>
  public BakedMass? BakedMassOf(ulong handle, float kilograms) {
    BakedMass mass;
    AerobakeStatus status = Native.aerobake_air_baked_mass(owner.Open, handle, kilograms, &mass);
    if (status == AerobakeStatus.UnknownBody) return null;
    Library.Check(status);
    return mass;
  }

  /// <summary>What a body felt in the last step that it was awake for, or null if it is not attached.</summary>
  public (Wind Wind, Wrench Wrench)? LastLoad(ulong handle) =>
    attached.TryGetLoad(handle, out RawAirLoad load) ? (load.Wind, load.Wrench) : null;

  /// <summary>The share of the weather that obstacles let reach a body, or null if it is not attached.</summary>
  public float? OpenShare(ulong handle) => attached.TryGetLoad(handle, out RawAirLoad load) ? load.OpenShare : null;

  /// <summary>
  /// The wind at a point, with the shelter that obstacles give there. It casts its rays at once, through
  /// <paramref name="body"/>. Without one, the engine gets <see cref="ulong.MaxValue"/> for a handle.
  /// </summary>
  public (Wind Wind, float OpenShare) WindAt(Position position, Vector3 velocity = default, uint mask = uint.MaxValue, uint rays = 32,
                                             ulong body = ulong.MaxValue) {
    var options = new RawProbeOptions { Velocity = velocity, Mask = mask, Rays = rays, Body = body };
    RawShelteredWind found = Native.aerobake_air_wind_at(Changing, &position, &options);
    Finish();
    return (found.Wind, found.OpenShare);
  }

  /// <summary>The volumes, and each awake body's wind, force and torque.</summary>
  public void Draw(LineSink sink) => Draw(sink, default);

  public void Draw(LineSink sink, DrawOptions options) {
    RawDrawOptions raw = options.ToRaw();
    callbacks.Sink = sink;
    Finish(Native.aerobake_air_draw(Changing, new RawLineSink { Line = Callbacks.LinePointer, User = user }, &raw));
  }

  /// <summary>Returns the size of the state, and writes it if it fits. Save the engine and the wind beside it.</summary>
  public int Save(Span<byte> bytes) {
    int size;
    fixed (byte* first = bytes) size = (int)Native.aerobake_air_save(Changing, first, (nuint)bytes.Length);
    Finish();
    return size;
  }

  /// <summary>The same bodies must be attached as at <see cref="Save"/>.</summary>
  public void Restore(ReadOnlySpan<byte> bytes) {
    fixed (byte* first = bytes) Finish(Native.aerobake_air_restore(Changing, first, (nuint)bytes.Length));
  }

  /// <summary>Restores the clock and the bodies that match, and returns how many those are. It leaves the others.</summary>
  public int RestoreMatching(ReadOnlySpan<byte> bytes) => RestoreMatching(bytes, out _);

  /// <summary>The report tells which bodies were passed over.</summary>
  public int RestoreMatching(ReadOnlySpan<byte> bytes, out RestoreReport report) {
    Finish(RestoreReported(bytes, onlyMatching: true, out report));
    return (int)report.Restored;
  }

  /// <summary>Where the bodies are not those of the state, it changes nothing and returns false, and the report names one.</summary>
  public bool TryRestore(ReadOnlySpan<byte> bytes, out RestoreReport report) {
    AerobakeStatus status = RestoreReported(bytes, onlyMatching: false, out report);
    bool differs = status == AerobakeStatus.ForeignState && report.Unsaved + report.Missing > 0;
    Finish(differs ? AerobakeStatus.Ok : status);
    return !differs;
  }

  /// <summary>It touches no engine body, so first detach those that are to get their damping back.</summary>
  public void Dispose() => owner.Dispose();

  AerobakeStatus RestoreReported(ReadOnlySpan<byte> bytes, bool onlyMatching, out RestoreReport report) {
    report = default;
    fixed (RestoreReport* found = &report)
    fixed (byte* first = bytes)
      return Native.aerobake_air_restore_reported(Changing, first, (nuint)bytes.Length, (byte)(onlyMatching ? 1 : 0), found);
  }

  void Finish(AerobakeStatus status = AerobakeStatus.Ok) {
    callbacks.ThrowHeld();
    Library.Check(status);
  }

  void Finish(AerobakeStatus status, ulong handle, Owner[] parts) {
    if (status == AerobakeStatus.Ok) attached[handle] = parts;
    attached.Tidy();
    Finish(status);
  }
}
