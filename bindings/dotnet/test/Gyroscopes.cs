namespace Tests;

/// <summary>A wobbling disc in a vacuum, whose axis circles its angular momentum at |L| / I, by Euler's closed form.</summary>
static class Gyroscopes {
  static readonly Vector3 Size = new(0.24f, 0.02f, 0.24f), FirstSpin = new(8, 140, 0);
  static readonly Vector3 Moments = new Vector3(0.058f, 0.1152f, 0.058f) * (0.175f / 12);

  public static void AnEngineThatTurnsBodiesGetsTheTrueAxisAndSpin() {
    var world = new TurningDisc();
    Near(AxisErrorAfterASecond(world), 0, 0.003);
    EngineBody disc = world.Bodies[0];
    Vector3 momentum = Vector3.Transform(Moments * Vector3.Transform(disc.Spin, Quaternion.Conjugate(disc.Rotation)), disc.Rotation);
    Near(Vector3.Distance(momentum, Moments * FirstSpin) / momentum.Length(), 0, 1e-3);
  }

  public static void WithoutTurningItStillGetsTheTrueAxis() => Near(AxisErrorAfterASecond(new Disc()), 0, 0.003);

  public static void ABodyThatTheEngineRefusesIsNotCarried() {
    var world = new Disc { Refuses = true };
    Require(AxisErrorAfterASecond(world) > 0.02 && world.Bodies[0].Spin == FirstSpin);
  }

  static double AxisErrorAfterASecond(Disc world) {
    world.Bodies[0] = world.Bodies[0] with { InverseInertia = Vector3.One / Moments, Spin = FirstSpin };
    using var air = new Air(world, new AirOptions { Density = 0 });
    air.Attach(0, Body.Cuboid(Size));
    world.RunUntil(air, 1);
    Require(world.Setting == (world.Refuses ? Disc.OwnSetting : 0));
    air.Detach(0);
    Require(world.Setting == Disc.OwnSetting);
    Vector3 momentum = Moments * FirstSpin;
    var precession = Quaternion.CreateFromAxisAngle(Vector3.Normalize(momentum), momentum.Length() / Moments.X);
    return Vector3.Distance(Vector3.Transform(Vector3.UnitY, world.Bodies[0].Rotation), Vector3.Transform(Vector3.UnitY, precession));
  }

  /// <summary>It has no gyroscopic term, and turns by just its spin.</summary>
  class Disc() : Cubes(1, 0.175f), IExchangesGyroscopic {
    public const uint OwnSetting = 5;

    public uint Setting { get; private set; } = OwnSetting;
    public bool Refuses { get; init; }
    protected Vector3? MeanSpin { get; set; }

    public bool ExchangeGyroscopic(ulong handle, ref uint setting) {
      if (!Refuses) (Setting, setting) = (setting, Setting);
      return !Refuses;
    }

    public override void Push(ReadOnlySpan<EnginePush> pushes) {
      Bodies[0].Velocity += pushes[0].Impulse.Linear * Bodies[0].InverseMass;
      Bodies[0].Spin += pushes[0].SpinGain;
    }

    protected override void Advance(ref EngineBody body) {
      Vector3 spin = MeanSpin ?? body.Spin;
      MeanSpin = null;
      body.Velocity += body.Gravity * Tick.Dt;
      body.Rotation = Quaternion.Normalize(Quaternion.CreateFromAxisAngle(Vector3.Normalize(spin), spin.Length() * Tick.Dt) * body.Rotation);
    }
  }

  sealed class TurningDisc : Disc, ITurnsBodies {
    public void Turn(ulong handle, Vector3 meanSpin, Vector3 finalSpin, float dt) => MeanSpin = meanSpin;
  }
}
