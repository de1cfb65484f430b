using System.Numerics;

namespace Aerobake;

/// <summary>What is left null stays as it is. air.hpp has each meaning and default.</summary>
public struct AirOptions {
  public float? Density { get; set; }
  public float? Viscosity { get; set; }
  public Water? Water { get; set; }
  public uint? MaxWakes { get; set; }
  public uint? MaxWakeChecks { get; set; }
  public float? Friction { get; set; }
  public float? WakeInterval { get; set; }
  /// <summary>Blows everywhere, on top of the wind field.</summary>
  public Vector3? SteadyWind { get; set; }
  /// <summary>Whether what the engine's rays hit keeps the wind off bodies.</summary>
  public bool? Shelter { get; set; }
  public uint? MaxRays { get; set; }
  public float? ShelterRange { get; set; }

  internal readonly RawAirOptions Over(RawAirOptions raw) => raw with {
    Density = Density ?? raw.Density,
    Viscosity = Viscosity ?? raw.Viscosity,
    Water = Water ?? raw.Water,
    MaxWakes = MaxWakes ?? raw.MaxWakes,
    MaxWakeChecks = MaxWakeChecks ?? raw.MaxWakeChecks,
    Friction = Friction ?? raw.Friction,
    WakeInterval = WakeInterval ?? raw.WakeInterval,
    SteadyWind = SteadyWind ?? raw.SteadyWind,
    Shelter = Shelter is bool on ? (byte)(on ? 1 : 0) : raw.Shelter,
    MaxRays = MaxRays ?? raw.MaxRays,
    ShelterRange = ShelterRange ?? raw.ShelterRange,
  };
}

/// <summary>What is left null has the default of air.hpp.</summary>
public struct AttachOptions {
  public float? Scale { get; set; }
  public float? DragScale { get; set; }
  public uint? Mask { get; set; }
  /// <summary>Turns the baked frame into the engine body's.</summary>
  public Quaternion? Rotation { get; set; }
  public Vector3? CenterOfMassBody { get; set; }
  public Vector3? Stretch { get; set; }
  /// <summary>Without it, the body feels the wind of open ground wherever it is.</summary>
  public bool? Shelter { get; set; }

  /// <summary>The result points into <paramref name="room"/>, which has space for two.</summary>
  internal readonly unsafe RawAttachOptions ToRaw(Vector3* room) {
    RawAttachOptions raw;
    Native.aerobake_attach_options_init(&raw, (nuint)sizeof(RawAttachOptions));
    room[0] = CenterOfMassBody ?? default;
    room[1] = Stretch ?? default;
    return raw with {
      Scale = Scale ?? raw.Scale,
      DragScale = DragScale ?? raw.DragScale,
      Mask = Mask ?? raw.Mask,
      Rotation = Rotation ?? raw.Rotation,
      CenterOfMassBody = CenterOfMassBody != null ? room : null,
      Stretch = Stretch != null ? room + 1 : null,
      Shelter = (byte)(Shelter == false ? 0 : 1),
    };
  }
}

/// <summary>What is left null has the default of air.hpp.</summary>
public struct ClothOptions {
  public float? DragScale { get; set; }
  public uint? Mask { get; set; }
  /// <summary>Without it, the cloth feels the wind of open ground wherever it is.</summary>
  public bool? Shelter { get; set; }

  internal readonly unsafe RawClothOptions ToRaw() {
    RawClothOptions raw;
    Native.aerobake_cloth_options_init(&raw, (nuint)sizeof(RawClothOptions));
    return raw with { DragScale = DragScale ?? raw.DragScale, Mask = Mask ?? raw.Mask, Shelter = (byte)(Shelter == false ? 0 : 1) };
  }
}

/// <summary>What is left null has the default of air.hpp.</summary>
public struct DrawOptions {
  public bool? Volumes { get; set; }
  /// <summary>The arrow of a force that equals the body's weight on Earth is this many times as long as the body. 0 for none.</summary>
  public float? Forces { get; set; }
  /// <summary>A body's wind is drawn as the way that the air goes in this time. 0 for none.</summary>
  public float? WindSeconds { get; set; }
  public bool? Shelter { get; set; }

  internal readonly unsafe RawDrawOptions ToRaw() {
    RawDrawOptions raw;
    Native.aerobake_draw_options_init(&raw, (nuint)sizeof(RawDrawOptions));
    return raw with {
      Volumes = (byte)(Volumes == false ? 0 : 1),
      Forces = Forces ?? raw.Forces,
      WindSeconds = WindSeconds ?? raw.WindSeconds,
      Shelter = (byte)(Shelter == false ? 0 : 1),
    };
  }
}
