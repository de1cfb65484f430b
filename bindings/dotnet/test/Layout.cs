using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Tests;

static class Layout {
  /// <summary>Has the compiler in CC hold each struct to the C headers in INCLUDE.</summary>
  public static void EveryFieldLiesWhereTheCompilerPutsIt() {
    Type[] own = [typeof(AirOptions), typeof(AttachOptions), typeof(ClothOptions), typeof(DrawOptions), typeof(WindId)];
    List<string> lines = ["#include \"aerobake/air.h\"", "#include \"aerobake/cloth.h\"", "#include \"aerobake/ground.h\""];
    foreach (Type type in typeof(Bank).Assembly.GetTypes()) {
      if (!type.IsValueType || type.IsEnum || type.IsByRefLike || type.IsNested || own.Contains(type)) continue;
      string name = "aerobake_" + Snake(type.Name.Replace("Raw", ""));
      lines.Add($"_Static_assert(sizeof({name}) == {Marshal.SizeOf(type)}, \"\");");
      // A field whose name ends in a digit goes on with the array before it.
      foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)) {
        if (!char.IsDigit(field.Name[^1]))
          lines.Add($"_Static_assert(offsetof({name}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}, \"\");");
      }
    }
    Require(lines.Count > 250);
    Run("CC", string.Join('\n', lines), "-fsyntax-only", "-I" + Environment.GetEnvironmentVariable("INCLUDE"), "-xc", "-");
  }

  public static void TheLibraryHasEveryCall() =>
    Marshal.PrelinkAll(typeof(Bank).Assembly.GetType("Aerobake.Native", throwOnError: true)!);

  static string Snake(string name) => Regex.Replace(name.TrimStart('_'), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
}
