using System;
using System.Numerics;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Aerobake;

/// <summary>Unity's IL2CPP knows a callback by the name of this attribute.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute {
  public Type Type { get; } = type;
}

/// <summary>
/// Hands the runtime's callbacks to one engine. The delegates are static, so none is ever collected. An exception must
/// not pass through the runtime, so it waits for <see cref="ThrowHeld"/>.
/// </summary>
internal sealed unsafe class Callbacks(IEngine engine) {
  static readonly RawEngine.ReadCall read = Read;
  static readonly RawEngine.PushCall push = Push;
  static readonly RawEngine.WakeCall wake = Wake;
  static readonly RawEngine.DescribeCall describe = Describe;
  static readonly RawEngine.ExchangeDampingCall exchangeDamping = ExchangeDamping;
  static readonly RawEngine.InheritMotionCall inheritMotion = InheritMotion;
  static readonly RawEngine.CastRayCall castRay = CastRay;
  static readonly RawEngine.IdentifyCall identify = Identify;
  static readonly RawEngine.ListAwakeCall listAwake = ListAwake;
  static readonly RawEngine.FarthestPointCall farthestPoint = FarthestPoint;
  static readonly RawEngine.DescribeClothCall describeCloth = DescribeCloth;
  static readonly RawEngine.ReadClothCall readCloth = ReadCloth;
  static readonly RawEngine.PushClothCall pushCloth = PushCloth;
  static readonly RawEngine.ExchangeGyroscopicCall exchangeGyroscopic = ExchangeGyroscopic;
  static readonly RawEngine.TurnCall turn = Turn;
  static readonly RawShelterFilter.PorosityCall porosity = Porosity;
  static readonly RawLineSink.LineCall line = Line;

  readonly IEngine engine = engine;
  ExceptionDispatchInfo? failure;

  public LineSink? Sink { get; set; }
  public ShelterFilter? Filter { get; set; }
  public bool HasCloth => engine is IHasCloth;
  public static IntPtr PorosityPointer => Marshal.GetFunctionPointerForDelegate(porosity);
  public static IntPtr LinePointer => Marshal.GetFunctionPointerForDelegate(line);

  /// <summary>The user is a GCHandle of this.</summary>
  public RawEngine MakeEngine(IntPtr user) => new() {
    StructSize = (nuint)sizeof(RawEngine),
    User = user,
    Read = PointerIf<IEngine, RawEngine.ReadCall>(read),
    Push = PointerIf<IEngine, RawEngine.PushCall>(push),
    Wake = PointerIf<IWakesBodies, RawEngine.WakeCall>(wake),
    Describe = PointerIf<IDescribesShapes, RawEngine.DescribeCall>(describe),
    ExchangeDamping = PointerIf<IExchangesDamping, RawEngine.ExchangeDampingCall>(exchangeDamping),
    InheritMotion = PointerIf<IInheritsMotion, RawEngine.InheritMotionCall>(inheritMotion),
    CastRay = PointerIf<ICastsRays, RawEngine.CastRayCall>(castRay),
    Identify = PointerIf<IIdentifiesBodies, RawEngine.IdentifyCall>(identify),
    ListAwake = PointerIf<IListsAwakeBodies, RawEngine.ListAwakeCall>(listAwake),
    FarthestPoint = PointerIf<IFindsFarthestPoints, RawEngine.FarthestPointCall>(farthestPoint),
    DescribeCloth = PointerIf<IHasCloth, RawEngine.DescribeClothCall>(describeCloth),
    ReadCloth = PointerIf<IHasCloth, RawEngine.ReadClothCall>(readCloth),
    PushCloth = PointerIf<IHasCloth, RawEngine.PushClothCall>(pushCloth),
    ExchangeGyroscopic = PointerIf<IExchangesGyroscopic, RawEngine.ExchangeGyroscopicCall>(exchangeGyroscopic),
    Turn = PointerIf<ITurnsBodies, RawEngine.TurnCall>(turn),
  };

  /// <summary>Follows each call that may reach the engine, which also keeps this alive through that.</summary>
  public void ThrowHeld() => Interlocked.Exchange(ref failure, null)?.Throw();

  IntPtr PointerIf<TAble, TCall>(TCall call) where TCall : Delegate =>
    engine is TAble ? Marshal.GetFunctionPointerForDelegate(call) : default;

  readonly ref struct Entered {
    public Entered(IntPtr user) {
      Target = (Callbacks)GCHandle.FromIntPtr(user).Target;
      Library.CallingBack = true;
    }

    public Callbacks Target { get; }

    public T Engine<T>() => (T)Target.engine;
    public void Hold(Exception error) => Interlocked.CompareExchange(ref Target.failure, ExceptionDispatchInfo.Capture(error), null);
#pragma warning disable CA1822 // `using` needs an instance method.
    public void Dispose() => Library.CallingBack = false;
#pragma warning restore CA1822
  }

  [MonoPInvokeCallback(typeof(RawEngine.ReadCall))]
  static void Read(ulong* handles, nuint count, Presence wanted, EngineBody* bodies, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Target.engine.Read(new ReadOnlySpan<ulong>(handles, (int)count), wanted, new Span<EngineBody>(bodies, (int)count));
    } catch (Exception error) {
      call.Hold(error);
      for (nuint i = 0; i < count; ++i) bodies[i].Presence = Presence.Idle;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.PushCall))]
  static void Push(EnginePush* pushes, nuint count, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Target.engine.Push(new ReadOnlySpan<EnginePush>(pushes, (int)count));
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.WakeCall))]
  static void Wake(ulong handle, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Engine<IWakesBodies>().Wake(handle);
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.DescribeCall))]
  static void Describe(ulong handle, Quaternion* baked, EngineShape* shape, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Engine<IDescribesShapes>().Describe(handle, *baked, ref *shape);
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.ExchangeDampingCall))]
  static void ExchangeDamping(ulong handle, EngineDamping* damping, IntPtr user) {
    using var call = new Entered(user);
    try {
      *damping = call.Engine<IExchangesDamping>().ExchangeDamping(handle, *damping);
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.InheritMotionCall))]
  static void InheritMotion(ulong piece, ulong whole, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Engine<IInheritsMotion>().InheritMotion(piece, whole);
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.CastRayCall))]
  static byte CastRay(ulong handle, Position* from, Vector3* direction, float length, EngineHit* hit, IntPtr user) {
    using var call = new Entered(user);
    try {
      return call.Engine<ICastsRays>().CastRay(handle, *from, *direction, length, out *hit) ? (byte)1 : (byte)0;
    } catch (Exception error) {
      call.Hold(error);
      return 0;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.FarthestPointCall))]
  static byte FarthestPoint(ulong handle, Vector3* direction, Vector3* point, IntPtr user) {
    using var call = new Entered(user);
    try {
      return call.Engine<IFindsFarthestPoints>().FarthestPoint(handle, *direction, out *point) ? (byte)1 : (byte)0;
    } catch (Exception error) {
      call.Hold(error);
      return 0;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.IdentifyCall))]
  static ulong Identify(ulong handle, IntPtr user) {
    using var call = new Entered(user);
    try {
      return call.Engine<IIdentifiesBodies>().Identify(handle);
    } catch (Exception error) {
      call.Hold(error);
      return handle;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.ListAwakeCall))]
  static nuint ListAwake(nuint first, nuint capacity, ulong* handles, IntPtr user) {
    using var call = new Entered(user);
    try {
      return checked((nuint)call.Engine<IListsAwakeBodies>().ListAwake((int)first, new Span<ulong>(handles, (int)capacity)));
    } catch (Exception error) {
      call.Hold(error);
      return 0;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.DescribeClothCall))]
  static byte DescribeCloth(ulong handle, RawEngineMesh* mesh, uint* indices, nuint capacity, IntPtr user) {
    using var call = new Entered(user);
    try {
      var corners = new Span<uint>(indices, checked(3 * (int)capacity));
      // A triangle that the engine does not write has no area, and is left out.
      corners.Clear();
      if (!call.Engine<IHasCloth>().DescribeCloth(handle, out int vertices, out int triangles, corners)) return 0;
      if (vertices < 0 || triangles < 0)
        throw new InvalidOperationException($"DescribeCloth gave {vertices} vertices and {triangles} triangles; neither may be negative");
      *mesh = new RawEngineMesh { VertexCount = (nuint)vertices, TriangleCount = (nuint)triangles };
      return 1;
    } catch (Exception error) {
      call.Hold(error);
      return 0;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.ReadClothCall))]
  static void ReadCloth(ulong handle, EngineVertex* vertices, nuint count, IntPtr user) {
    using var call = new Entered(user);
    var all = new Span<EngineVertex>(vertices, (int)count);
    try {
      call.Engine<IHasCloth>().ReadCloth(handle, all);
    } catch (Exception error) {
      call.Hold(error);
      // Pinned vertices get no push.
      all.Clear();
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.PushClothCall))]
  static void PushCloth(ulong handle, Vector3* velocityChanges, nuint count, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Engine<IHasCloth>().PushCloth(handle, new ReadOnlySpan<Vector3>(velocityChanges, (int)count));
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.ExchangeGyroscopicCall))]
  static byte ExchangeGyroscopic(ulong handle, uint* setting, IntPtr user) {
    using var call = new Entered(user);
    try {
      return call.Engine<IExchangesGyroscopic>().ExchangeGyroscopic(handle, ref *setting) ? (byte)1 : (byte)0;
    } catch (Exception error) {
      call.Hold(error);
      return 0;
    }
  }

  [MonoPInvokeCallback(typeof(RawEngine.TurnCall))]
  static void Turn(ulong handle, Vector3* meanSpin, Vector3* finalSpin, float dt, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Engine<ITurnsBodies>().Turn(handle, *meanSpin, *finalSpin, dt);
    } catch (Exception error) {
      call.Hold(error);
    }
  }

  [MonoPInvokeCallback(typeof(RawShelterFilter.PorosityCall))]
  static float Porosity(ulong obstacle, float own, IntPtr user) {
    using var call = new Entered(user);
    try {
      return call.Target.Filter?.Invoke(obstacle, own) ?? own;
    } catch (Exception error) {
      call.Hold(error);
      return own;
    }
  }

  [MonoPInvokeCallback(typeof(RawLineSink.LineCall))]
  static void Line(Position* from, Position* to, uint color, IntPtr user) {
    using var call = new Entered(user);
    try {
      call.Target.Sink?.Invoke(*from, *to, color & 0xFFFFFF);
    } catch (Exception error) {
      call.Hold(error);
    }
  }
}
