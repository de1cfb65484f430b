using System.Diagnostics;

namespace Tests;

static class Checks {
  public const string BankPath = "samples.aero";
  public static readonly StepOptions Tick = new(1f / 60, new Vector3(0, -9.81f, 0));

  public static void Require(bool holds, [System.Runtime.CompilerServices.CallerArgumentExpression(nameof(holds))] string what = "") {
    if (!holds) throw new InvalidOperationException($"this does not hold: {what}");
  }

  public static void Near(double value, double expected, double tolerance) =>
    Require(Math.Abs(value - expected) <= tolerance, $"{value} is within {tolerance} of {expected}");

  public static T Throws<T>(string text, Action action) where T : Exception {
    try {
      action();
    } catch (T error) {
      Require(error.Message.Contains(text), $"\"{error.Message}\" has \"{text}\"");
      return error;
    }
    throw new InvalidOperationException($"it does not throw {typeof(T).Name}");
  }

  public static float DragAt(Body body, float speed) => body.Force(body.MakeState() with { Velocity = new(0, -speed, 0) }).Force.Y;

  /// <summary>Runs the program that an environment variable names, and returns what it prints.</summary>
  public static string Run(string variable, string input, params string[] arguments) {
    using Process process = Process.Start(new ProcessStartInfo(Environment.GetEnvironmentVariable(variable)!, arguments) {
      RedirectStandardInput = true,
      RedirectStandardOutput = true,
    })!;
    Task<string> output = process.StandardOutput.ReadToEndAsync();
    process.StandardInput.Write(input);
    process.StandardInput.Close();
    process.WaitForExit();
    Require(process.ExitCode == 0);
    return output.Result;
  }
}
