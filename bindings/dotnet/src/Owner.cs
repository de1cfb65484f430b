using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Aerobake;

/// <summary>
/// Native memory. It is released once it has been disposed or collected, and nothing native points into it. So the
/// order of disposing and of finalising does not matter.
/// </summary>
internal sealed class Owner : SafeHandle {
  readonly string name;
  readonly Action<IntPtr> release;
  readonly Dictionary<Owner, int> held = [];
  volatile bool disposed;

  public Owner(string name, IntPtr pointer, Action<IntPtr> release) : base(IntPtr.Zero, true) {
    this.name = name;
    this.release = release;
    SetHandle(Library.Created(pointer));
  }

  public override bool IsInvalid => handle == IntPtr.Zero;

  /// <summary>A call that takes this must be followed by GC.KeepAlive, or take the owner as an argument too.</summary>
  public IntPtr Pointer => Checked(handle);
  public Owner Open => Checked(this);

  public static unsafe Owner Allocate(string name, int size, Action<IntPtr>? close = null) {
    IntPtr memory = Marshal.AllocHGlobal(Math.Max(size, 1));
    new Span<byte>((void*)memory, size).Clear();
    return new Owner(name, memory, pointer => {
      close?.Invoke(pointer);
      Marshal.FreeHGlobal(pointer);
    });
  }

  /// <summary>The value, unless this is disposed.</summary>
  public T Checked<T>(T value) => disposed ? throw new ObjectDisposedException(name) : value;

  /// <summary>Takes the status of the call that was to fill this.</summary>
  public void CheckMade(AerobakeStatus status, string? subject) {
    if (status != AerobakeStatus.Ok) Dispose();
    Library.Check(status, subject);
  }

  /// <summary>Keeps the other's memory until <see cref="LetGo"/>, or until this is released.</summary>
  public void Hold(Owner other) {
    if (!held.TryGetValue(other, out int count)) {
      bool added = false;
      other.DangerousAddRef(ref added);
    }
    held[other] = count + 1;
  }

  public void LetGo(Owner other) {
    if (!held.TryGetValue(other, out int count)) return;
    if (count > 1) {
      held[other] = count - 1;
      return;
    }
    held.Remove(other);
    other.DangerousRelease();
  }

  protected override void Dispose(bool disposing) {
    disposed = true;
    base.Dispose(disposing);
  }

  protected override bool ReleaseHandle() {
    release(handle);
    foreach (Owner other in held.Keys) other.DangerousRelease();
    return true;
  }
}
