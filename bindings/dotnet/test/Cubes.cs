namespace Tests;

/// <summary>The engine of examples/c_engine.c, operation for operation: free cubes of 1 m. A handle is an index.</summary>
class Cubes(int count, float mass) : IEngine {
  public EngineBody[] Bodies { get; } = Enumerable.Range(0, count).Select(i => new EngineBody {
    Position = new Position(i / 10.0, 1000, 0),
    Rotation = Quaternion.Identity,
    Gravity = Tick.Gravity,
    InverseMass = 1 / mass,
    InverseInertia = new Vector3(1 / (mass / 6)),
    PrincipalAxes = Quaternion.Identity,
    Presence = Presence.Awake,
  }).ToArray();

  public int Ticks { get; set; }

  public virtual void Read(ReadOnlySpan<ulong> ids, Presence wanted, Span<EngineBody> bodies) {
    for (int i = 0; i < ids.Length; ++i) bodies[i] = Bodies[ids[i]];
  }

  public virtual void Push(ReadOnlySpan<EnginePush> pushes) {
    foreach (ref readonly EnginePush push in pushes) {
      ref EngineBody body = ref Bodies[push.Handle];
      body.Velocity += push.Impulse.Linear * body.InverseMass;
      body.Spin += push.Impulse.Angular * body.InverseInertia;
    }
  }

  public void RunUntil(Air air, double seconds) {
    for (; Ticks < 60 * seconds; ++Ticks) {
      air.BeginTick(Ticks / 60.0);
      air.Step(Tick.Dt);
      foreach (ref EngineBody body in Bodies.AsSpan()) Advance(ref body);
    }
  }

  protected virtual void Advance(ref EngineBody body) {
    if (body.Presence != Presence.Awake) return;
    body.Velocity += body.Gravity * Tick.Dt;
    Vector3 way = body.Velocity * Tick.Dt, h = body.Spin * Tick.Dt / 2;
    body.Position = new Position(body.Position.X + way.X, body.Position.Y + way.Y, body.Position.Z + way.Z);
    Quaternion q = body.Rotation;
    var r = new Quaternion(q.X + h.X * q.W + h.Y * q.Z - h.Z * q.Y, q.Y + h.Y * q.W + h.Z * q.X - h.X * q.Z,
                           q.Z + h.Z * q.W + h.X * q.Y - h.Y * q.X, q.W - h.X * q.X - h.Y * q.Y - h.Z * q.Z);
    float length = MathF.Sqrt(r.X * r.X + r.Y * r.Y + r.Z * r.Z + r.W * r.W);
    body.Rotation = new Quaternion(r.X / length, r.Y / length, r.Z / length, r.W / length);
  }
}

/// <summary>Has every optional call, and notes which were made.</summary>
sealed class FullCubes(int count, float mass) : Cubes(count, mass),
  IWakesBodies, IDescribesShapes, IExchangesDamping, IInheritsMotion, ICastsRays, IIdentifiesBodies {
  public const ulong Wall = 77;

  public EngineDamping[] Damping { get; } = Enumerable.Repeat(new EngineDamping { Linear = 0.25f }, count).ToArray();
  public int Rays { get; private set; }

  /// <summary>Then a wall stands a metre from everything, toward −X.</summary>
  public bool HasWall { get; set; }

  public void Wake(ulong handle) => Bodies[handle].Presence = Presence.Awake;
  public void Describe(ulong handle, Quaternion baked, ref EngineShape shape) => shape.Size = shape.Stretch = new Vector3(2);
  public void InheritMotion(ulong piece, ulong whole) => Bodies[piece].Velocity = Bodies[whole].Velocity;
  public ulong Identify(ulong handle) => handle + 0x1234_5678_0000;

  public EngineDamping ExchangeDamping(ulong handle, EngineDamping damping) {
    (Damping[handle], damping) = (damping, Damping[handle]);
    return damping;
  }

  public bool CastRay(ulong handle, Position from, Vector3 direction, float length, out EngineHit hit) {
    ++Rays;
    if (HasWall && direction.X < -0.5f) {
      hit = new EngineHit { Distance = 1, Normal = Vector3.UnitX, Porosity = 0, HasObstacle = true, Obstacle = Wall };
      return true;
    }
    hit = new EngineHit { Distance = 1, Normal = Vector3.UnitY, Friction = 0.5f };
    return direction.Y < -0.5f;
  }
}
