import type { FC, PropsWithChildren } from 'hono/jsx';
import { commonCost, describeLoss, stillCleanTable, usd, type Worker } from '../results/request-figures.ts';

const BOX = { width: 480, height: 230, left: 54, right: 22, top: 12, bottom: 42 };

/** They can be told apart with any common kind of color blindness. Past these, colors come again. */
const COLORS = ['#17694f', '#d55e00', '#0072b2', '#b8860b', '#cc79a7', '#56b4e9', '#6a3d9a', '#1b2220'];
const DASHES = [undefined, '7 3', '2 3', '10 3 2 3'];

export const colorOf = (place: number): string => COLORS[place % COLORS.length] as string;

/** Round figures from 0 up to `most` or just beyond, at least `least` apart. */
export function ticksTo(most: number, least = 0): number[] {
  const rough = Math.max((most || 1) / 5, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((most || 1) / step - 1e-9) + 1 }, (_, place) => place * step);
}

export const tickText = (value: number): string =>
  value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

interface Axis {
  ticks: number[];
  show(value: number): string;
}

const along = ({ ticks }: Axis, value: number, from: number, to: number): number =>
  Number((from + (value / (ticks.at(-1) ?? 1)) * (to - from)).toFixed(1));
const across = (axis: Axis, value: number): number => along(axis, value, BOX.left, BOX.width - BOX.right);
const up = (axis: Axis, value: number): number => along(axis, value, BOX.height - BOX.bottom, BOX.top);

const Chart: FC<PropsWithChildren<{ x: Axis; y: Axis; under: string; label: string }>> = ({ x, y, ...chart }) => (
  <svg class="chart" viewBox={`0 0 ${BOX.width} ${BOX.height}`} role="img" aria-label={chart.label}>
    {y.ticks.map((tick) => (
      <>
        <path class="rule" d={`M${BOX.left} ${up(y, tick)}H${BOX.width - BOX.right}`} />
        <text x={BOX.left - 10} y={up(y, tick) + 4} text-anchor="end">
          {y.show(tick)}
        </text>
      </>
    ))}
    {x.ticks.map((tick) => (
      <text x={across(x, tick)} y={BOX.height - BOX.bottom + 19} text-anchor="middle">
        {x.show(tick)}
      </text>
    ))}
    <text x={(BOX.width + BOX.left - BOX.right) / 2} y={BOX.height - 4} text-anchor="middle">
      {chart.under}
    </text>
    {chart.children}
  </svg>
);

const Legend: FC<{ workers: Worker[] }> = ({ workers }) => (
  <p class="legend">
    {workers.map(({ name }, place) => (
      <span style={`--own:${colorOf(place)}`}>{name}</span>
    ))}
  </p>
);

export const StillClean: FC<{ workers: Worker[] }> = ({ workers }) => {
  const longest = Math.max(...workers.map(({ stillClean }) => stillClean.at(-1)?.after ?? 0));
  const x = { ticks: ticksTo(longest, 1), show: tickText };
  const y = { ticks: [0, 0.25, 0.5, 0.75, 1], show: (share: number) => `${share * 100}%` };
  const label = stillCleanTable(workers)
    .map(([first, ...cells]) => `${first}: ${cells.join(', ')}.`)
    .join(' ');
  return (
    <>
      <Chart x={x} y={y} under="Requests, in the order of their arrival" label={label}>
        {workers.map(({ name, stillClean }, place) => (
          <path
            class="curve"
            stroke={colorOf(place)}
            stroke-dasharray={DASHES[place % DASHES.length]}
            d={`M${across(x, 0)} ${up(y, 1)}${stillClean.map(({ after, share }) => `H${across(x, after)}V${up(y, share)}`).join('')}`}
          >
            <title>{name}</title>
          </path>
        ))}
      </Chart>
      <Legend workers={workers} />
    </>
  );
};

export const LossAgainstCost: FC<{ workers: Worker[] }> = ({ workers }) => {
  const cost = commonCost(workers);
  const inDollars = (value: number): string => `$${tickText(value)}`;
  const x = { ticks: ticksTo(Math.max(...workers.map(cost.of))), show: cost.note ? tickText : inDollars };
  const y = { ticks: ticksTo(Math.max(...workers.map(({ lossInterval }) => lossInterval[1]))), show: inDollars };
  const label = workers.map((each) => `${each.name}: ${usd(each.lossPer100USD)} at ${cost.show(cost.of(each))}.`);
  return (
    <>
      <Chart x={x} y={y} under={`Cost: ${cost.noun} per request`} label={label.join(' ')}>
        {workers.map((each, place) => {
          const [at, [low, high]] = [across(x, cost.of(each)), each.lossInterval];
          return (
            <g stroke={colorOf(place)} fill={colorOf(place)}>
              <title>{`${each.name}: ${describeLoss(each)}, at ${cost.show(cost.of(each))} per request`}</title>
              <path class="whisker" d={`M${at} ${up(y, low)}V${up(y, high)}`} />
              <circle cx={at} cy={up(y, each.lossPer100USD)} r="6" stroke="#fff" />
            </g>
          );
        })}
      </Chart>
      <Legend workers={workers} />
      {cost.note && <p class="quiet">{cost.note}</p>}
    </>
  );
};
