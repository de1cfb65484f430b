namespace Tests;

static class Physics {
  public static void AHeavySquareOfClothHasAPlatesDrag() {
    Vector3[] corners = [new(0, 0, 0), new(0, 1, 0), new(0, 1, 1), new(0, 0, 1)], change = new Vector3[4];
    new Cloth(4, [0, 1, 2, 0, 2, 3]).Step(0.001F, corners, new Vector3[4], [1, 1, 1, 1], [new(10, 0, 0)], change);
    Require(Math.Abs(change.Sum(each => each.X) / 0.001 / (0.5 * 1.225 * 100) - 1.17) < 0.05);
  }

  public static void ACubeHasAboutThePublishedDragHoweverItIsMade() {
    Vector3[] corners = Enumerable.Range(0, 8).Select(i => new Vector3(i & 1, (i >> 1) & 1, i >> 2)).ToArray();
    int[] faces = [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5];
    Body half = Body.Cuboid(new Vector3(0.5f, 1, 1));
    Body halves = Body.Compound(new Part(half), new Part(half) { Position = new Vector3(0.5f, 0, 0) });
    foreach (Body body in new[] { Body.Cuboid(Vector3.One), Body.Convex(corners, faces), half.Stretched(new Vector3(2, 1, 1)), halves })
      Near(DragAt(body, 10) / (0.5 * 1.225 * 100 * 1.05), 1, 0.25);
    using Bank bank = Bank.Open(BankPath);
    Body wall = bank.Get("wall");
    Near(bank.PiecesOf(wall).Sum(bank.MassOf), 20, 0.01);
    Near(bank.Cluster(bank.PiecesOf(wall)).Info.Volume / wall.Info.Volume, 1, 0.01);
  }

  public static void KernersBoxHasThePublishedDrag() => Near(DragAt(Body.KernerBox(new Vector3(1, 2, 3)), 10), 1.225 * 100 * 3, 0.1);

  public static void ANewValueHasTheRuntimesDefaults() {
    float mark = -MathF.ScaleB(1, -100);
    Require(new StepOptions(0.5f) is { Dt: 0.5f } step && step.Gravity == new Vector3(mark, -9.81f, 0));
    Require(new BodyState() is { Scale: 1 } state && state.CenterOfMassBody == new Vector3(mark, 0, 0));
    Require(new Water().Density == 1000 && new Gust().Period == 10 && new Particle().Up == Vector3.UnitY);
  }

  public static void AnAccelerationTakesThePlaceOfGravity() {
    Vector3 ImpulseWith(Vector3 gravity, Vector3[] acceleration) {
      Vector3[] impulse = new Vector3[1];
      new BodyBatch { Bodies = [Body.Cuboid(Vector3.One)], Velocity = [new(0, -5, 0)], Mass = [0.02f], Acceleration = acceleration }
        .ComputeImpulses(new StepOptions(Tick.Dt, gravity), impulse);
      return impulse[0];
    }
    Vector3 held = ImpulseWith(Tick.Gravity, [Vector3.Zero]);
    Require(held == ImpulseWith(Vector3.Zero, []) && held != ImpulseWith(Tick.Gravity, []));
  }

  public static void ABatchTurnsABodyAboutItsCentroidWithTheInertiaOfItsShape() {
    using Bank bank = Bank.Open(BankPath);
    Body chair = bank.Get("chair");
    float TurnWith(Vector3[] center, Inertia[] inertia) {
      Vector3[] angular = new Vector3[1];
      new BodyBatch { Bodies = [chair], Velocity = [new(10, 0, 0)], Mass = [1], CenterOfMassBody = center, InertiaBody = inertia }
        .ComputeImpulses(new StepOptions(Tick.Dt), new Vector3[1], angular);
      return angular[0].Z;
    }
    Near(TurnWith([], []) / TurnWith([chair.Info.Centroid], [chair.Info.InertiaPerKg]), 1, 1e-3);
  }

  public static void TheAirAsksWhichBodiesAreAwake() {
    var world = new Listing();
    using var air = new Air(world);
    world.Bodies[0].Presence = Presence.Asleep;
    air.Attach(0, Body.Cuboid(Vector3.One));
    world.RunUntil(air, 0.1);
    world.Bodies[0].Presence = Presence.Awake;
    world.RunUntil(air, 1);
    Require(world.Lists > 0 && air.LastLoad(0)?.Wrench.Force.Y > 0);
  }

  sealed class Listing() : Cubes(1, 20), IListsAwakeBodies {
    public int Lists { get; private set; }

    public int ListAwake(int first, Span<ulong> ids) {
      ++Lists;
      ids.Clear();
      return Bodies[0].Presence == Presence.Awake ? 1 : 0;
    }
  }

  public static void ImpulsesBringLightAndHeavyBodiesToTheirTerminalSpeeds() {
    Body cube = Body.Cuboid(Vector3.One);
    float[] masses = [20, 0.02f];
    Vector3[] velocity = new Vector3[2], impulse = new Vector3[2];
    for (int tick = 0; tick < 900; ++tick) {
      new BodyBatch { Bodies = new[] { cube, cube }, Velocity = velocity, Mass = masses }.ComputeImpulses(Tick, impulse);
      for (int i = 0; i < 2; ++i) velocity[i] += impulse[i] / masses[i] + Tick.Gravity * Tick.Dt;
    }
    for (int i = 0; i < 2; ++i) Near(DragAt(cube, -velocity[i].Y) / (masses[i] * 9.81), 1, 0.01);
  }

  public static void ARaindropFallsAtGunnAndKinzersSpeed() {
    Vector3[] velocity = new Vector3[1];
    var rain = new ParticleBatch { Particle = new() { Mass = 14.1e-6f, Radius = 0.0015f }, Position = new Vector3[1], Velocity = velocity };
    for (int tick = 0; tick < 600; ++tick) rain.Step(0, Tick);
    Near(velocity[0].Y, -8.06, 0.8);
  }

  public static void AGrainOfDustSinksAtStokesSpeedForItsViscosity() {
    foreach (float? viscosity in new float?[] { null, 1e-4f }) {
      Vector3[] velocity = new Vector3[1];
      var dust = new ParticleBatch { Particle = new() { Mass = 1e-12f, Radius = 5e-6f }, Position = new Vector3[1], Velocity = velocity, Viscosity = viscosity };
      for (int tick = 0; tick < 60; ++tick) dust.Step(0, Tick);
      Near(-velocity[0].Y * 6 * Math.PI * (viscosity ?? 1.789e-5) * 5e-6 / (1e-12 * 9.81), 1, 0.03);
    }
  }

  public static void ABaseballsRoughnessGivesItADragCrisisAtAPitchsSpeed() {
    using Bank bank = Bank.Open(BankPath);
    double CoefficientAt(float speed) => DragAt(bank.Get("baseball"), speed) / (0.5 * 1.225 * speed * speed * Math.PI * 0.0365 * 0.0365);
    // A polished ball of its size would keep 0.5 up to 60 m/s.
    Near(CoefficientAt(10), 0.5, 0.05);
    Near(CoefficientAt(45), 0.3, 0.1);
  }

  public static void EveryKindOfVolumeBlowsAndASavedFieldComesBack() {
    Position point = new(1, 5, 0), start = new(-20, 6, 0), end = new(20, 6, 0);
    var breeze = new Ambient { Velocity = new Vector3(10, 0, 0), Profile = new CurvePoint[] { new(0, 1) } };
    VolumeDescription[] descriptions = [
      breeze,
      new Storm { Radius = 50, Height = 50, Velocity = new Vector3(20, 0, 0) },
      new Tornado { Height = 100, Radius = new CurvePoint[] { new(0, 30) }, UpSpeed = 20, Orbits = new Orbit[] { new(1, 9) } },
      new Tunnel { Points = new[] { start, end }.Select(at => new TunnelPoint { Position = at, Radius = 9, Speed = 20 }).ToArray() },
      new Vortex { Start = start, End = end, Radius = 9, Speed = 20, CoreRadius = 1 },
      new Jet { Start = start, End = end, Radius = 9, Speed = 20 },
      new Blast { Radius = 30, Speed = 50, Duration = 1, Birth = 0.9 },
      new Shelter { Center = new Position(-5, 5, 0), Size = new Vector3(4, 10, 10) },
      new Terrain { Base = new Position(-10, 0, -10), Spacing = 20, Heights = new float[] { -9, 9, -9, 9 }, Columns = 2 },
    ];
    foreach (VolumeDescription description in descriptions) {
      using var field = new WindField();
      field.Add(breeze);
      Vector3 before = field.Sample(1, point).Velocity;
      WindId id = field.Add(description);
      Vector3 after = field.Sample(1, point).Velocity;
      Require(after != before, $"{description} blows");
      byte[] saved = new byte[field.Save(default)];
      field.Save(saved);
      field.Remove(id);
      Require(field.Sample(1, point).Velocity == before);
      field.Restore(saved);
      Require(field.Sample(1, point).Velocity == after);
    }
  }

  public static void AWallGivesShelterUnlessThatIsTurnedOff() {
    var world = new FullCubes(2, 20) { HasWall = true };
    using var air = new Air(world, new AirOptions { SteadyWind = new Vector3(10, 0, 0) });
    air.Attach(0, Body.Cuboid(Vector3.One));
    air.Attach(1, Body.Cuboid(Vector3.One), new AttachOptions { Shelter = false });
    world.RunUntil(air, 0.1);
    Require(air.OpenShare(0) == 0 && air.OpenShare(1) == 1);
    Require(air.WindAt(default).Wind.Velocity == Vector3.Zero);
    air.SetOptions(new AirOptions { Shelter = false });
    Require(air.WindAt(default).Wind.Velocity.X == 10);
  }

  public static void AFilterGivesAnObstacleItsPorosity() {
    using var air = new Air(new FullCubes(1, 20) { HasWall = true });
    air.ShelterFilter = (obstacle, own) => obstacle == FullCubes.Wall && own == 0 ? 1 : 0;
    air.SetOptions(new AirOptions { SteadyWind = new Vector3(10, 0, 0) });
    Require(air.WindAt(default).OpenShare == 1);
    air.ShelterFilter = (_, _) => throw new FormatException("from the filter");
    Throws<FormatException>("from the filter", () => air.WindAt(default));
    air.ShelterFilter = null;
    Require(air.WindAt(default).OpenShare == 0);
  }

  public static void AHeliumBalloonRises() {
    using Bank bank = Bank.Open("balloon.aero");
    var world = new Cubes(1, 0.004f);
    Body balloon = bank.Get("balloon");
    using var air = new Air(world);
    air.Attach(0, balloon);
    BakedMass mass = air.BakedMassOf(0, 0.004f)!.Value;
    world.Bodies[0].InverseInertia = new Vector3(3 / Vector3.Dot(mass.Moments, Vector3.One));
    world.RunUntil(air, 5);
    double height = world.Bodies[0].Position.Y;
    world.RunUntil(air, 10);
    Near((world.Bodies[0].Position.Y - height) / 5, 2.3, 0.5);

    Vector3[] velocity = new Vector3[1], impulse = new Vector3[1];
    for (int tick = 0; tick < 600; ++tick) {
      new BodyBatch { Bodies = [balloon], Velocity = velocity, Mass = [0.004f] }.ComputeImpulses(Tick, impulse);
      velocity[0] += impulse[0] / 0.004f + Tick.Gravity * Tick.Dt;
    }
    Near(velocity[0].Y, 2.3, 0.5);
  }

  public static void ALightCubeStartsToFallWithTheAirThatItCarries() {
    using Bank bank = Bank.Open(BankPath);
    // By Lamb's ellipsoid, a cube carries what a ball of its volume does: that volume, and half as much again.
    foreach (Body cube in new[] { bank.Get("crate"), Body.Cuboid(Vector3.One) }) {
      var world = new Cubes(1, 2);
      using var air = new Air(world);
      air.Attach(0, cube);
      world.RunUntil(air, 0.01);
      Near(-world.Bodies[0].Velocity.Y / Tick.Dt, 9.81 * 2 / (2 + 1.5 * 1.225), 0.01);
    }
  }

  public static void ViscosityBrakesAGrainOfDust() {
    float DragWith(float? viscosity) {
      var world = new Cubes(1, 1);
      world.Bodies[0] = world.Bodies[0] with { Gravity = default, Velocity = new Vector3(0.01f, 0, 0) };
      using var air = new Air(world, new AirOptions { Viscosity = viscosity });
      air.Attach(0, Body.Cuboid(new Vector3(1e-3f)));
      world.RunUntil(air, 0.01);
      return -air.LastLoad(0)!.Value.Wrench.Force.X;
    }
    Require(DragWith(0) > 0 && DragWith(null) > 10 * DragWith(0));
  }

  public static void TheBakeGivesABodyItsInertia() {
    using var air = new Air(new Cubes(1, 20));
    Require(air.BakedMassOf(0, 12) == null);
    air.Attach(0, Body.Cuboid(new Vector3(1, 2, 3)));
    Vector3 moments = air.BakedMassOf(0, 12)!.Value.Moments;
    foreach ((float found, int expected) in new[] { moments.X, moments.Y, moments.Z }.Order().Zip([5, 10, 13])) Near(found, expected, 0.05);
  }

  public static void ARestoreNamesTheBodyThatDoesNotMatch() {
    using var air = new Air(new FullCubes(3, 20));
    Body cube = Body.Cuboid(Vector3.One);
    air.Attach(0, cube);
    air.Attach(1, cube);
    byte[] saved = new byte[air.Save(default)];
    air.Save(saved);
    Require(air.TryRestore(saved, out RestoreReport report) && report.Restored == 2);
    air.Detach(1);
    air.Attach(2, cube);
    Require(!air.TryRestore(saved, out report) && report is { Unsaved: 1, UnsavedHandle: 2 });
    Require(air.RestoreMatching(saved, out report) == 1 && report is { Missing: 1, MissingIdentity: 0x1234_5678_0001 });
    Throws<AerobakeException>("", () => air.TryRestore(new byte[9], out _));
  }

  public static void EachOptionalCallReachesTheEngine() {
    Body cube = Body.Cuboid(Vector3.One);
    var world = new FullCubes(2, 20);
    using var field = new WindField();
    using var air = new Air(world) { Wind = field };
    air.Attach(0, cube);
    Require(world.Damping[0].Linear == 0);
    world.Bodies[0].Presence = Presence.Asleep;
    world.RunUntil(air, 0.2);
    Require(world.Bodies[0].Presence == Presence.Asleep);
    field.Add(new Storm { Radius = 50, Height = 2000, Velocity = new Vector3(30, 0, 0) });
    world.RunUntil(air, 20);
    Require(world.Rays > 0);
    Near(4 * DragAt(cube, -world.Bodies[0].Velocity.Y) / (20 * 9.81), 1, 0.5);

    int lines = 0;
    air.Draw((_, _, _) => ++lines);
    Require(lines > 16);
    int all = lines;
    air.Draw((_, _, _) => ++lines, new DrawOptions { Volumes = false, Forces = 0, WindSeconds = 0, Shelter = false });
    Require(lines == all);
    air.BreakInto(0, (1, cube));
    Require(world.Bodies[1].Velocity == world.Bodies[0].Velocity && air.AttachedCount == 1);
    Require(air.Detach(1) && !air.Detach(1) && world.Damping[1].Linear == 0.25f);
  }

  public static void JobsGiveTheBitsOfOneStep() {
    Vector3[] After(int jobs) {
      var world = new Cubes(1000, 20);
      using var air = new Air(world);
      for (ulong i = 0; i < 1000; ++i) {
        world.Bodies[i].Velocity = new Vector3(i, 1, 2);
        air.Attach(i, Body.Cuboid(Vector3.One));
      }
      air.BeginTick(0);
      Parallel.For(0, jobs, job => air.StepPart(Tick.Dt, job, jobs));
      air.FinishStep(Tick.Dt);
      return world.Bodies.Select(body => body.Velocity).ToArray();
    }
    Require(After(1).Select((velocity, i) => i == 0 || velocity.X < i).All(slowed => slowed));
    Require(After(1).SequenceEqual(After(5)));
  }
}
