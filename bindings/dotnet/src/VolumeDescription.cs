using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Aerobake;

/// <summary>What <see cref="WindField.Add"/> takes. It copies all of it. docs/reference/wind.md has each kind's formulas.</summary>
public abstract class VolumeDescription {
  private protected VolumeDescription() => Library.Require();

  internal abstract unsafe AerobakeStatus AddTo(Owner field, ulong* id);

  /// <summary>Throws the complaint, if there is one.</summary>
  private protected void Require(RawWindComplaint complaint) {
    if (complaint.Key == IntPtr.Zero) return;
    string key = string.Concat(Marshal.PtrToStringUTF8(complaint.Key).Split('_').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));
    string point = complaint.Point == unchecked((nuint)(-1)) ? "" : $"Points[{complaint.Point}].";
    throw new AerobakeException(AerobakeStatus.InvalidArgument, $"{GetType().Name}.{point}{key} {Marshal.PtrToStringUTF8(complaint.Text)}");
  }

  private protected static nuint RowsOf(string name, int length, int columns) =>
    columns > 0 && length % columns == 0 ? (nuint)(length / columns) : throw new ArgumentException($"{name} must have whole rows");

  private protected static void Fill<T>(string name, ReadOnlySpan<T> values, Span<T> room) {
    if (!values.TryCopyTo(room)) throw new ArgumentException($"{name} must have at most {room.Length} values");
  }
}
