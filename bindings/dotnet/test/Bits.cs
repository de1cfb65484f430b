using System.Globalization;

namespace Tests;

/// <summary>C# gets the bits of C++, which the command in AEROBAKE prints.</summary>
static class Bits {
  const int Count = 300;

  public static void Forces() {
    using Bank bank = Bank.Open(BankPath);
    foreach (Body body in new[] { bank.Get("crate"), bank.Get("chair"), bank.Get("baseball"), bank.PiecesOf(bank.Get("wall"))[0] }) {
      Vector3[] velocity = Vectors(1, 30), spin = Vectors(2, 30), force = new Vector3[Count], torque = new Vector3[Count];
      new BodyBatch {
        Bodies = Enumerable.Repeat(body, Count).ToArray(),
        Velocity = velocity,
        Spin = spin,
        CenterOfMassBody = new Vector3[Count],
      }.ComputeForces(force, torque);
      RequireNative(force, torque, velocity.Zip(spin, (v, w) => $"{Row(v)} {Row(w)}"), "eval", BankPath, "--body", body.Name, "--com", "0,0,0");
      Require(body.Force(body.MakeState() with { Velocity = velocity[0], Spin = spin[0], CenterOfMassBody = default }).Torque == torque[0]);
    }
  }

  public static void Winds() {
    using Bank bank = Bank.Open(File.ReadAllBytes(BankPath));
    using var field = new WindField();
    field.AddBank(bank);
    Vector3[] points = Vectors(3, 150), velocity = new Vector3[Count], spin = new Vector3[Count];
    field.Sample(12.5, points.Select(point => (Position)point).ToArray(), velocity, spin);
    Require(velocity.Max(wind => wind.Length()) > 50);
    RequireNative(velocity, spin, points.Select(Row), "wind", BankPath, "--time", "12.5");
    Require(points.Select(point => field.Sample(12.5, point).Velocity).SequenceEqual(velocity));
  }

  internal static void PrintDrop() {
    using Bank bank = Bank.Open(BankPath);
    var world = new Cubes(1, 20);
    using var air = new Air(world);
    air.Attach(0, bank.Get("crate"));
    world.RunUntil(air, 1);
    EngineBody crate = world.Bodies[0];
    byte[] saved = new byte[air.Save(default)];
    air.Save(saved);
    for (int seconds = 2; seconds <= 10; seconds += 2) {
      world.RunUntil(air, seconds);
      Console.WriteLine($"{seconds,2} s  {-world.Bodies[0].Velocity.Y,5:F1} m/s");
    }
    Console.WriteLine($"drag: {air.LastLoad(0)?.Wrench.Force.Y:F1} N\nheight: {world.Bodies[0].Position.Y:G17} m");
    (world.Bodies[0], world.Ticks) = (crate, 60);
    air.Restore(saved);
    if (air.RestoreMatching(saved) != 1) throw new InvalidOperationException("The crate was not restored.");

    world.RunUntil(air, 10);
    Console.WriteLine($"height after the rollback: {world.Bodies[0].Position.Y:G17} m");
  }

  static Vector3[] Vectors(int seed, float size) {
    var random = new Random(seed);
    float Next() => size * (2 * random.NextSingle() - 1);
    return Enumerable.Range(0, Count).Select(_ => new Vector3(Next(), Next(), Next())).ToArray();
  }

  static string Row(Vector3 v) => $"{(double)v.X} {(double)v.Y} {(double)v.Z}";

  static void RequireNative(Vector3[] first, Vector3[] second, IEnumerable<string> rows, params string[] arguments) {
    IEnumerable<float> printed = Run("AEROBAKE", string.Join('\n', rows), arguments)
      .Split([' ', '\n'], StringSplitOptions.RemoveEmptyEntries).Select(word => float.Parse(word, CultureInfo.InvariantCulture));
    Require(printed.SequenceEqual(first.Zip(second, (a, b) => new[] { a.X, a.Y, a.Z, b.X, b.Y, b.Z }).SelectMany(row => row)));
  }
}
