namespace Tests;

/// <summary>The recipe of docs/how-to/game-engines.md, against a model of what Godot's two physics engines do.</summary>
static class Godot {
  static readonly Vector3[] Units = [Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ];

  public static void APlankKeepsEachMomentOnItsOwnAxis() {
    Vector3 inverse = new(95, 1, 1.01f);
    EngineBody plank = FromTensor(Quaternion.CreateFromYawPitchRoll(1, 2, 3), Quaternion.Identity, inverse);
    Near(((plank.InverseInertia - inverse) / inverse).Length(), 0, 1e-4);
    Near(Math.Abs(plank.PrincipalAxes.W), 1, 1e-4);
  }

  public static void AnyTensorGivesTheEnginesTurnForAnImpulse() {
    var random = new Random(1);
    Quaternion AnyTurn() => Quaternion.CreateFromYawPitchRoll(7 * random.NextSingle(), 7 * random.NextSingle(), 7 * random.NextSingle());
    foreach (Vector3 inverse in new Vector3[] { new(95, 1, 1.01f), new(1, 2, 3), new(2, 2, 2), new(1e9f, 1e9f, 5e8f), new(0, 3e-6f, 0), new(1, 0, 4), default }) {
      for (int i = 0; i < 200; ++i) {
        Quaternion rotation = AnyTurn(), axes = AnyTurn();
        EngineBody body = FromTensor(rotation, axes, inverse);
        foreach (Vector3 unit in Units) {
          Vector3 error = Response(rotation * body.PrincipalAxes, body.InverseInertia, unit) - Response(rotation * axes, inverse, unit);
          Near(error.Length(), 0, 1e-5 * inverse.Length());
        }
        Require(Units.Count(unit => Vector3.Dot(body.InverseInertia, unit) == 0) == Units.Count(unit => Vector3.Dot(inverse, unit) == 0));
      }
    }
    Throws<InvalidOperationException>("Rotation", () => new EngineBody().SetInverseInertiaTensor(Units[0], Units[1], Units[2]));
  }

  public static void ABodyThatDriftsSlowlyStaysAwake() {
    static int SleepsOf(World world) {
      world.Bodies[0].Gravity = default;
      using var air = new Air(world, new AirOptions { SteadyWind = new Vector3(0.08f, 0, 0) });
      air.Attach(0, Body.Cuboid(Vector3.One));
      world.RunUntil(air, 5);
      return world.Sleeps;
    }
    Require(SleepsOf(new World { IsJolt = false, FollowsRecipe = false }) > 0);
    Require(SleepsOf(new World { IsJolt = false }) == 0 && SleepsOf(new World { IsJolt = true }) == 0);
  }

  public static void ABodyOnTheGroundSleepsInABreezeAndAStormWakesItForLongEnough() {
    static Air Rested(World world) {
      var air = new Air(world, new AirOptions { SteadyWind = new Vector3(2, 0, 0) });
      air.Attach(0, Body.Cuboid(Vector3.One));
      world.RunUntil(air, 10);
      return air;
    }
    var sleepless = new World { IsJolt = true, IsHeld = true, FollowsRecipe = false };
    Rested(sleepless).Dispose();
    Require(sleepless.Sleeps == 0);
    foreach (bool isJolt in new[] { false, true }) {
      var world = new World { IsJolt = isJolt, IsHeld = true };
      using Air air = Rested(world);
      Require(world.Sleeps == 1 && world.Bodies[0].Presence == Presence.Asleep);
      air.SetOptions(new AirOptions { SteadyWind = new Vector3(40, 0, 0) });
      world.RunUntil(air, 10.4);
      Require(world.Sleeps == 1 && world.Bodies[0].Presence == Presence.Awake);
    }
  }

  static Vector3 Response(Quaternion axes, Vector3 inverse, Vector3 impulse) =>
    Vector3.Transform(inverse * Vector3.Transform(impulse, Quaternion.Conjugate(axes)), axes);

  static EngineBody FromTensor(Quaternion rotation, Quaternion axes, Vector3 inverse) {
    Vector3[] columns = Array.ConvertAll(Units, unit => Response(rotation * axes, inverse, unit));
    var body = new EngineBody { Rotation = rotation };
    body.SetInverseInertiaTensor(columns[0], columns[1], columns[2]);
    return body;
  }

  /// <summary>In Godot Physics only speed restarts the engine's timer. In Jolt, waking and any impulse do too.</summary>
  sealed class World() : Cubes(1, 20), IWakesBodies {
    readonly SleepTimer timer = new();
    bool canSleep = true;
    float enginesTimer;

    public bool IsJolt { get; init; }
    /// <summary>The ground stops it in each step.</summary>
    public bool IsHeld { get; init; }
    /// <summary>Otherwise it leaves sleep to the engine's timer.</summary>
    public bool FollowsRecipe { get; init; } = true;
    public int Sleeps { get; private set; }

    public void Wake(ulong handle) {
      timer.Restart();
      canSleep = !FollowsRecipe;
      SetSleeping(false);
    }

    public override void Push(ReadOnlySpan<EnginePush> pushes) {
      if (FollowsRecipe) {
        timer.Advance(pushes[0], Bodies[0].Velocity, Bodies[0].Spin, Tick.Dt);
        canSleep = timer.HasSettled;
      }
      if (timer.HasSettled && Ticks % 30 == 0) {
        SetSleeping(true);
      } else {
        base.Push(pushes);
        SetSleeping(false);
      }
    }

    protected override void Advance(ref EngineBody body) {
      if (body.Presence != Presence.Awake) return;
      base.Advance(ref body);
      if (IsHeld) (body.Position, body.Rotation, body.Velocity, body.Spin) = (default, Quaternion.Identity, default, default);
      if (!canSleep) return;
      enginesTimer = body.Velocity.Length() < 0.1f ? enginesTimer + Tick.Dt : 0;
      if (enginesTimer > 0.5f) SetSleeping(true);
    }

    void SetSleeping(bool sleeps) {
      Bodies[0].Presence = sleeps ? Presence.Asleep : Presence.Awake;
      if (sleeps) ++Sleeps;
      else if (IsJolt) enginesTimer = 0;
    }
  }
}
