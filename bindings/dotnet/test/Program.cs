// With no argument, runs each public method of the classes below. With "drop", prints what examples/c_engine.c does.
using System.Reflection;
using Tests;

if (args is ["drop"]) {
  Bits.PrintDrop();
  return 0;
}
int failures = 0;
foreach (Type group in new[] { typeof(Bits), typeof(Flags), typeof(Godot), typeof(Gyroscopes), typeof(Layout), typeof(Lifetimes), typeof(Physics) }) {
  foreach (MethodInfo test in group.GetMethods(BindingFlags.Public | BindingFlags.Static)) {
    try {
      test.Invoke(null, null);
    } catch (TargetInvocationException error) {
      Console.WriteLine($"{group.Name}.{test.Name}: {error.InnerException}");
      ++failures;
    }
  }
}
return failures;
