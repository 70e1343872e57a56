export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Takes `ours` and `floor` in turn, swapping which goes first, after some pairs that only warm up. Each returns its own
 * milliseconds, so that it can leave out its setting up and tidying. The value is the median of the pairs' ratios.
 */
export async function ratio({ ours, floor, pairs = 21, warmUps = 3 }) {
  const taken = [];
  for (let pair = 0; pair < warmUps + pairs; pair++) {
    const times = {};
    for (const side of pair % 2 ? ['ours', 'floor'] : ['floor', 'ours'])
      times[side] = await { ours, floor }[side](pair);
    if (pair >= warmUps) taken.push(times);
  }
  return {
    value: median(taken.map((each) => each.ours / each.floor)),
    oursMs: median(taken.map((each) => each.ours)),
    floorMs: median(taken.map((each) => each.floor)),
    pairs,
  };
}
