/** Gives as many seekers as possible a candidate that fits, by augmenting paths, so that the order of work cannot matter. */
export function match<S, C>(
  seekers: readonly S[],
  candidates: readonly C[],
  fits: (seeker: S, candidate: C) => boolean,
): Map<C, S> {
  const taken = new Map<C, S>();
  const place = (seeker: S, tried: Set<C>): boolean =>
    candidates.some((candidate) => {
      if (tried.has(candidate) || !fits(seeker, candidate)) return false;
      tried.add(candidate);
      const holder = taken.get(candidate);
      if (holder !== undefined && !place(holder, tried)) return false;
      taken.set(candidate, seeker);
      return true;
    });
  for (const seeker of seekers) place(seeker, new Set());
  return taken;
}
