using System;
using System.Collections.Generic;
using System.Linq;

namespace Aerobake;

/// <summary>Makes an air's owner hold the memory that each engine body's parts lie in.</summary>
internal sealed class Attached(Owner air) {
  readonly Dictionary<ulong, Owner[]> parts = [];

  public Owner[] this[ulong handle] {
    get => parts.TryGetValue(handle, out Owner[] owners) ? owners : [];
    set {
      foreach (Owner owner in value) air.Hold(owner);
      foreach (Owner owner in this[handle]) air.LetGo(owner);
      if (value.Length > 0) parts[handle] = value;
      else parts.Remove(handle);
    }
  }

  /// <summary>A tick detaches destroyed bodies and tells nobody. They are looked for once they are many.</summary>
  public void Tidy() {
    if (parts.Count > 2 * (int)Native.aerobake_air_attached_count(air) + 16) Replace(owner => owner);
  }

  /// <summary>Also lets go of the bodies that the runtime no longer has.</summary>
  public void Replace(Func<Owner, Owner> twinOf) {
    foreach (ulong handle in parts.Keys.ToArray())
      this[handle] = TryGetLoad(handle, out _) ? parts[handle].Select(twinOf).ToArray() : [];
  }

  public unsafe bool TryGetLoad(ulong handle, out RawAirLoad load) {
    var found = new RawAirLoad { StructSize = (nuint)sizeof(RawAirLoad) };
    AerobakeStatus status = Native.aerobake_air_last_load(air.Open, handle, &found);
    load = found;
    return status == AerobakeStatus.Ok;
  }
}
