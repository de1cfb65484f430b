using System.Runtime.CompilerServices;

namespace Tests;

static class Lifetimes {
  public static void ATickAllocatesNothing() {
    using Bank bank = Bank.Open(BankPath);
    using var field = new WindField();
    field.AddBank(bank);
    var world = new FullCubes(500, 20);
    using var air = new Air(world) { Wind = field };
    Body[] bodies = Enumerable.Repeat(bank.Get("glider"), 500).ToArray();
    for (ulong i = 0; i < 500; ++i) air.Attach(i, bodies[i]);
    Vector3[] winds = new Vector3[500], spins = new Vector3[500], impulses = new Vector3[500];
    Position[] points = new Position[500];
    float[] masses = Enumerable.Repeat(1f, 500).ToArray();
    byte[] saved = new byte[air.Save(default)];
    WindId tornado = field.Find("tornado/twister")!.Value;

    long AllocatedUntil(double seconds) {
      long before = GC.GetAllocatedBytesForCurrentThread();
      field.Move(tornado, seconds, new Position(1, 0, 0));
      air.SetAngle(0, "elevator", 0.1f);
      world.RunUntil(air, seconds);
      air.Save(saved);
      field.Sample(seconds, points, winds, spins);
      new BodyBatch { Bodies = bodies, WindVelocity = winds, Mass = masses }.ComputeImpulses(Tick, impulses);
      new ParticleBatch { Particle = new() { Mass = 1, Radius = 1 }, Position = spins, Velocity = winds, Wind = field }.Step(seconds, Tick);
      return GC.GetAllocatedBytesForCurrentThread() - before;
    }
    AllocatedUntil(0.1);
    Near(AllocatedUntil(0.5), 0, 0);
  }

  public static void AnAirKeepsAllThatItPointsTo() {
    double HeightAfter(bool dispose, bool collect) {
      var world = new Cubes(3, 20);
      using Air air = MakeAir(world, dispose);
      for (int tick = 1; tick <= 10; ++tick) {
        if (collect) Collect();
        // Whatever was freed is used again.
        Body.Cuboid(new Vector3(9, 9, 9)).Stretched(new Vector3(1, 2, 3));
        world.RunUntil(air, tick / 10.0);
      }
      return world.Bodies.Sum(body => body.Position.Y);
    }
    double expected = HeightAfter(false, false);
    Require(HeightAfter(false, true) == expected);
    Require(HeightAfter(true, true) == expected);
  }

  public static void ABankIsUnmappedOnceNothingHasIt() {
    File.Copy(BankPath, "level.aero", true);
    static bool Mapped() => File.ReadAllText("/proc/self/maps").Contains("level.aero");
    Bank bank = Bank.Open("level.aero");
    using var air = new Air(new Cubes(1, 20));
    air.Attach(0, bank.Get("crate"));
    bank.Dispose();
    Require(Mapped());
    Require(air.SwapBank(bank, null) == 1);
    Require(!Mapped());

    MakeAir(new Cubes(3, 20), false, "level.aero");
    Collect();
    Require(!Mapped());
  }

  public static void MisuseIsAnException() {
    Throws<AerobakeException>("nothing.aero", () => Bank.Open("nothing.aero"));
    Throws<AerobakeException>("bank", () => Bank.Open(new byte[99]));
    Bank bank = Bank.Open(BankPath);
    Body crate = bank.Get("crate");
    Throws<AerobakeException>("no body \"create\"", () => bank.Get("create"));
    Require(bank.Find("crate\0s") == null);
    Throws<ArgumentException>("needs 2", () => new BodyBatch { Bodies = new[] { crate, crate } }.ComputeForces(new Vector3[1]));
    var field = new WindField();
    Throws<AerobakeException>("Storm.Radius", () => field.Add(new Storm { Radius = -1 }));
    Throws<AerobakeException>("Tunnel.Points[1].Radius", () => field.Add(new Tunnel { Points = new TunnelPoint[] { new() { Radius = 1 }, new() } }));
    Throws<ArgumentException>("at most 3", () => field.Add(new Tornado { Orbits = new Orbit[4] }));
    Throws<ArgumentException>("whole rows", () => field.Add(new Terrain { Heights = new float[5], Columns = 2 }));
    field.Dispose();
    Throws<ObjectDisposedException>("WindField", () => field.Sample(0, default));

    var world = new Meddler();
    using var air = new Air(world);
    air.Attach(0, crate);
    world.Air = air;
    Require(Throws<AerobakeException>("callback", () => air.Step(0.01f)).Status == (int)AerobakeStatus.Busy);
    Require(air.AttachedCount == 1);
    world.Air = null;
    world.RunUntil(air, 1);
    Require(air.LastLoad(0)?.Wrench.Force.Y > 0);

    bank.Dispose();
    Throws<ObjectDisposedException>("Bank", () => crate.MakeState());
    Throws<ObjectDisposedException>("Bank", () => air.Attach(0, crate));
  }

  [MethodImpl(MethodImplOptions.NoInlining)]
  static Air MakeAir(Cubes world, bool dispose, string path = BankPath) {
    Bank bank = Bank.Open(path);
    var field = new WindField();
    field.AddBank(bank);
    field.Add(new Ambient { Velocity = new Vector3(0, 9, 0) });
    var air = new Air(world) { Wind = field };
    air.Attach(0, bank.Get("crate"));
    air.Attach(1, Body.Cuboid(Vector3.One));
    air.Attach(2, [new Part(bank.Get("chair").Stretched(new Vector3(1, 2, 1))), new Part(bank.Get("sheet"))]);
    if (dispose) {
      bank.Dispose();
      field.Dispose();
    }
    return air;
  }

  static void Collect() {
    GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
    GC.WaitForPendingFinalizers();
  }

  sealed class Meddler() : Cubes(1, 20) {
    public Air? Air { get; set; }

    public override void Read(ReadOnlySpan<ulong> ids, Presence wanted, Span<EngineBody> bodies) {
      Air?.Detach(0);
      base.Read(ids, wanted, bodies);
    }
  }
}
