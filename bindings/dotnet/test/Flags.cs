namespace Tests;

/// <summary>Cloth that is attached to an air.</summary>
static class Flags {
  static readonly AirOptions Breeze = new() { SteadyWind = new Vector3(10, 0, 0) };

  public static void AHeavySquareHasAPlatesDragTimesItsScale() {
    foreach (float? scale in new float?[] { null, 0.5f }) {
      var world = new Square(25);
      using var air = new Air(world, Breeze);
      air.AttachCloth(0, new ClothOptions { DragScale = scale });
      world.RunUntil(air, 0.01);
      float force = 25 * world.Velocities.Sum(velocity => velocity.X) / Tick.Dt;
      Near(force / (0.5 * 1.225 * 100 * (scale ?? 1)), 1.17, 0.05);
      Near(air.LastLoad(0)!.Value.Wrench.Force.X / force, 1, 1e-3);
    }
  }

  public static void ALightSquareDriftsWithTheWindAndAllocatesNothing() {
    var world = new Square(0.04f);
    using var air = new Air(world, Breeze);
    air.AttachCloth(0);
    world.RunUntil(air, 0.1);
    long before = GC.GetAllocatedBytesForCurrentThread();
    world.RunUntil(air, 2);
    Near(GC.GetAllocatedBytesForCurrentThread() - before, 0, 0);
    Near(world.Velocities.Average(velocity => velocity.X), 10, 0.5);
    Require(air.Detach(0) && air.AttachedCount == 0);
  }

  public static void TheAirFollowsATear() {
    var world = new Square(1e4f);
    using var air = new Air(world, Breeze);
    air.AttachCloth(0);
    world.RunUntil(air, 0.1);
    float whole = air.LastLoad(0)!.Value.Wrench.Force.X;
    world.Triangles = 1;
    ++world.Bodies[0].ShapeStamp;
    world.RunUntil(air, 0.2);
    Near(air.LastLoad(0)!.Value.Wrench.Force.X / whole, 0.5, 0.05);
  }

  public static void MisuseNamesItsRemedy() {
    using var rigid = new Air(new Cubes(1, 20));
    Throws<AerobakeException>("implement IHasCloth", () => rigid.AttachCloth(0));
    var world = new Square(1) { Triangles = -1 };
    using var air = new Air(world, Breeze);
    Throws<AerobakeException>("body 1 is no cloth", () => air.AttachCloth(1));
    Throws<InvalidOperationException>("negative", () => air.AttachCloth(0));
    world.Triangles = 2;
    Require(Throws<AerobakeException>("", () => air.Attach(0, Body.Cuboid(Vector3.One))).Status == (int)AerobakeStatus.NotARigidBody);
    Require(air.AttachedCount == 0);

    air.AttachCloth(0);
    air.BeginTick(0);
    world.Fails = true;
    Throws<FormatException>("from the engine", () => air.Step(Tick.Dt));
    Require(world.Velocities.All(velocity => velocity == Vector3.Zero));
    world.Fails = false;
    world.RunUntil(air, 0.1);
    Require(world.Velocities.All(velocity => velocity.X > 0));
  }

  /// <summary>Body 0 is a weightless square metre of four free vertices, across X. Body 1 is rigid.</summary>
  sealed class Square : Cubes, IHasCloth {
    static readonly uint[] Corners = [0, 1, 2, 0, 2, 3];
    readonly Vector3[] positions = [new(0, 0, 0), new(0, 1, 0), new(0, 1, 1), new(0, 0, 1)];
    readonly float vertexMass;

    public Square(float vertexMass) : base(2, 4 * vertexMass) {
      this.vertexMass = vertexMass;
      Bodies[0].Gravity = default;
      Bodies[1].Presence = Presence.Idle;
    }

    public Vector3[] Velocities { get; } = new Vector3[4];
    public int Triangles { get; set; } = 2;
    public bool Fails { get; set; }

    public bool DescribeCloth(ulong handle, out int vertexCount, out int triangleCount, Span<uint> indices) {
      (vertexCount, triangleCount) = (4, Triangles);
      Corners.AsSpan(0, indices.Length).CopyTo(indices);
      return handle == 0;
    }

    public void ReadCloth(ulong handle, Span<EngineVertex> vertices) {
      for (int i = 0; i < 4; ++i) vertices[i] = new EngineVertex(positions[i], Velocities[i], 1 / vertexMass);
      if (Fails) throw new FormatException("from the engine");
    }

    public void PushCloth(ulong handle, ReadOnlySpan<Vector3> velocityChanges) {
      for (int i = 0; i < 4; ++i) Velocities[i] += velocityChanges[i];
    }

    protected override void Advance(ref EngineBody body) {
      if (body.Presence != Presence.Awake) return;
      for (int i = 0; i < 4; ++i) positions[i] += Velocities[i] * Tick.Dt;
    }
  }
}
