using System;
using System.Numerics;

namespace Aerobake;

/// <summary>One volume of a field. It stays the same through saving and restoring.</summary>
public record struct WindId(ulong Value);

/// <summary>
/// A set of wind volumes, whose winds add. It has Y up, unless it starts with a bank that has other axes. Any number of
/// threads may sample it while none changes it.
/// </summary>
public sealed unsafe class WindField : IDisposable {
  public WindField() {
    Library.Require();
    Owner = new Owner(nameof(WindField), Native.aerobake_wind_field_create(default, default), Native.aerobake_wind_field_destroy);
  }

  internal Owner Owner { get; }

  Owner Changing {
    get {
      Library.RequireNoCallback();
      return Owner.Open;
    }
  }

  public WindId Add(VolumeDescription description) {
    ulong id;
    Library.Check(description.AddTo(Changing, &id), description.GetType().Name);
    return new WindId(id);
  }

  public void Remove(WindId id) => Library.Check(Native.aerobake_wind_field_remove(Changing, id.Value));

  public void AddBank(Bank bank) {
    Library.Check(Native.aerobake_wind_field_add_bank(Changing, bank.Raw), "the bank is there already, or has other axes");
    Owner.Hold(bank.Owner);
  }

  public void RemoveBank(Bank bank) {
    Native.aerobake_wind_field_remove_bank(Changing, bank.HeldRaw);
    Owner.LetGo(bank.Owner);
  }

  /// <summary>Takes up a new bake. A volume that both banks name keeps what the game did to it.</summary>
  public void SwapBank(Bank from, Bank to) {
    Library.Check(Native.aerobake_wind_field_swap_bank(Changing, from.HeldRaw, to.Raw));
    Owner.Hold(to.Owner);
    Owner.LetGo(from.Owner);
  }

  /// <summary>A bank's volume, by its name there.</summary>
  public WindId? Find(string name) {
    fixed (byte* text = Library.Encode(name, stackalloc byte[256])) {
      ulong id = Native.aerobake_wind_field_find(Owner.Open, text);
      return id == 0 ? null : new WindId(id);
    }
  }

  /// <summary>From that time on, it is at the position and travels. A tornado's top follows with its lag.</summary>
  public void Move(WindId id, double time, Position position, Vector3 velocity = default) =>
    Library.Check(Native.aerobake_wind_field_move(Changing, id.Value, position, velocity, time));

  /// <summary>Like <see cref="Move"/>, but all of it is there at once.</summary>
  public void Place(WindId id, double time, Position position, Vector3 velocity = default) =>
    Library.Check(Native.aerobake_wind_field_place(Changing, id.Value, position, velocity, time));

  /// <summary>From that time on, takes its strength smoothly to this one. It starts at 1.</summary>
  public void Fade(WindId id, double time, float strength, float seconds) =>
    Library.Check(Native.aerobake_wind_field_fade(Changing, id.Value, strength, seconds, time));

  public void SetMask(WindId id, uint mask) => Library.Check(Native.aerobake_wind_field_set_mask(Changing, id.Value, mask));

  /// <summary>The centre of a tornado at a share of its height. For any other volume, what <see cref="Move"/> sets.</summary>
  public Position Center(WindId id, double time, float share = 0) {
    Position center;
    Library.Check(Native.aerobake_wind_field_center(Owner.Open, id.Value, share, time, &center));
    return center;
  }

  /// <summary>Ambient wind wakes bodies only within these. With none, it does so everywhere.</summary>
  public void SetFoci(ReadOnlySpan<Focus> foci) {
    fixed (Focus* first = foci) Library.Check(Native.aerobake_wind_field_set_foci(Changing, first, (nuint)foci.Length));
  }

  public Wind Sample(double time, Position position, uint mask = Library.AllLayers) =>
    Native.aerobake_wind_field_sample(Owner.Open, position, time, mask, default);

  /// <summary>Give the step as <paramref name="dt"/>, so that none is too long to feel a blast.</summary>
  public void Sample(double time, ReadOnlySpan<Position> position, Span<Vector3> velocity, Span<Vector3> spin,
                     float dt = 0, ReadOnlySpan<uint> mask = default, ReadOnlySpan<float> exposure = default) {
    Library.RequireLength(nameof(velocity), velocity.Length, position.Length, optional: false);
    Library.RequireLength(nameof(spin), spin.Length, position.Length, optional: false);
    Library.RequireLength(nameof(mask), mask.Length, position.Length);
    Library.RequireLength(nameof(exposure), exposure.Length, position.Length);
    fixed (Position* points = position)
    fixed (Vector3* velocities = velocity, spins = spin)
    fixed (uint* masks = mask)
    fixed (float* exposures = exposure) {
      var batch = new RawWindBatch {
        Count = (nuint)position.Length,
        Position = RawInput.Of(points),
        Mask = RawInput.Of(masks),
        Exposure = RawInput.Of(exposures),
        Dt = dt,
      };
      Native.aerobake_wind_field_sample_batch(Owner.Open, &batch, time, RawInput.Of(velocities), RawInput.Of(spins));
    }
  }

  /// <summary>Returns the size of the state, and writes it if it fits. The bytes are those of C++.</summary>
  public int Save(Span<byte> bytes) {
    fixed (byte* first = bytes) return (int)Native.aerobake_wind_field_save(Owner.Open, first, (nuint)bytes.Length);
  }

  /// <summary>The field must have the banks that it was saved with.</summary>
  public void Restore(ReadOnlySpan<byte> bytes) {
    fixed (byte* first = bytes) Library.Check(Native.aerobake_wind_field_restore(Changing, first, (nuint)bytes.Length));
  }

  /// <summary>An air that has it goes on with it, until that gets another.</summary>
  public void Dispose() => Owner.Dispose();
}
