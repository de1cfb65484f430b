// Small sums over long runs of numbers, which are too long to spread into Math.max.

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The least and the greatest; both 0 where there are no values. */
export function rangeOf(values: ArrayLike<number>): [number, number] {
  let low = values.length > 0 ? values[0] : 0;
  let high = low;
  for (let i = 1; i < values.length; ++i) {
    low = Math.min(low, values[i]);
    high = Math.max(high, values[i]);
  }
  return [low, high];
}

export function sequence(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** Where `value` lies among rising values, as an index with a fraction. */
export function placeAmong(rising: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = rising.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle;
  }
  return rising[high] > rising[low] ? low + clamp((value - rising[low]) / (rising[high] - rising[low]), 0, 1) : low;
}
