using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Aerobake;

/// <summary>A call that the runtime refused. The message has its cause and its remedy.</summary>
public sealed class AerobakeException : Exception {
  internal AerobakeException(AerobakeStatus status, string message) : base(message) => Status = (int)status;

  /// <summary>The number of an <see cref="AerobakeStatus"/>.</summary>
  public int Status { get; }
}

/// <summary>The native library.</summary>
public static class Library {
  public const uint AllLayers = uint.MaxValue;

  static bool fits;
  [ThreadStatic] static bool callingBack;

  public static Version Version {
    get {
      int number = (int)Native.aerobake_version();
      return new Version(number / 1_000_000, number / 1000 % 1000, number % 1000);
    }
  }

  internal static bool CallingBack { set => callingBack = value; }

  /// <summary>Comes before every first use, since the structs of another minor version may differ.</summary>
  internal static void Require() {
    if (fits) return;
    Version own = typeof(Library).Assembly.GetName().Version, found = Version;
    if (found.Major != own.Major || found.Minor != own.Minor) {
      throw new NotSupportedException(
        $"aerobake_c has version {found}, and Aerobake.dll needs {own.ToString(2)}; take both from one package");
    }
    fits = true;
  }

  /// <summary>Comes before each call that changes what a running step may be reading.</summary>
  internal static void RequireNoCallback() {
    if (callingBack)
      throw new AerobakeException(AerobakeStatus.Busy, "an engine's callback must not change the air or the wind; do it after the step");
  }

  internal static void Check(AerobakeStatus status, string? subject = null) {
    if (status == AerobakeStatus.Ok) return;
    string text = Marshal.PtrToStringUTF8(Native.aerobake_describe(status));
    throw new AerobakeException(status, subject == null ? text : $"{subject}: {text}");
  }

  internal static IntPtr Created(IntPtr pointer) {
    if (pointer == IntPtr.Zero) Check(AerobakeStatus.OutOfMemory);
    return pointer;
  }

  /// <summary>For C, in the buffer if it fits. A text with a NUL in it would stand for its start, so it becomes empty.</summary>
  internal static Span<byte> Encode(string text, Span<byte> buffer = default) {
    int size = text.Contains('\0', StringComparison.Ordinal) ? 0 : Encoding.UTF8.GetByteCount(text);
    if (buffer.Length <= size) buffer = new byte[size + 1];
    if (size > 0) Encoding.UTF8.GetBytes(text, buffer);
    buffer[size] = 0;
    return buffer;
  }

  /// <summary>An array that may be left out is empty, or has a value for each item.</summary>
  internal static void RequireLength(string name, int length, int count, bool optional = true) {
    if (length < count && !(optional && length == 0)) throw new ArgumentException($"{name} has {length} values, and needs {count}");
  }
}
