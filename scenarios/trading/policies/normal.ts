/** The mean of `max(0, x)` for an `x` that is about normal. The logistic curve stands in for it, as that has a closed form. */
export function meanExcess(mean: number, deviation: number): number {
  const scale = 0.57 * deviation;
  if (Math.abs(mean) >= 12 * scale) return Math.max(0, mean);
  return scale * Math.log(1 + Math.exp(mean / scale));
}
