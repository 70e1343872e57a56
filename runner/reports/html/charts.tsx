import type { FC, PropsWithChildren } from 'hono/jsx';
import { commonCost, describeLoss, stillCleanTable, usd, type Worker } from '../results/request-figures.ts';

const BOX = { width: 480, height: 230, left: 54, right: 22, top: 12, bottom: 42 };

/** They can be told apart with any common kind of color blindness. Past these, colors come again. */
const COLORS = ['#17694f', '#d55e00', '#0072b2', '#b8860b', '#cc79a7', '#56b4e9', '#6a3d9a', '#1b2220'];
const DASHES = [undefined, '7 3', '2 3', '10 3 2 3'];

const colorOf = (place: number): string => COLORS[place % COLORS.length] as string;

/** Round figures from `low` to `high` or just beyond them, at least `least` apart. They always include 0. */
function ticksOver(low: number, high: number, least = 0): number[] {
  const from = Math.min(0, low);
  const to = Math.max(0, high) || (from < 0 ? 0 : 1);
  const rough = Math.max((to - from) / 5, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.floor(from / step + 1e-9);
  return Array.from({ length: Math.ceil(to / step - 1e-9) - first + 1 }, (_, place) => (first + place) * step);
}

const ticksTo = (most: number, least = 0): number[] => ticksOver(0, most, least);

export const tickText = (value: number): string =>
  value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export const inDollars = (value: number): string => `${value < 0 ? '-' : ''}$${tickText(Math.abs(value))}`;

interface Axis {
  ticks: number[];
  show(value: number): string;
}

/** From 0 at the first tick to 1 at the last. */
const shareOf = (ticks: readonly number[], value: number): number =>
  (value - (ticks[0] ?? 0)) / ((ticks.at(-1) ?? 1) - (ticks[0] ?? 0));

const along = ({ ticks }: Axis, value: number, from: number, to: number): number =>
  Number((from + shareOf(ticks, value) * (to - from)).toFixed(1));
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

const Legend: FC<{ of: { name: string }[] }> = ({ of }) => (
  <p class="legend">
    {of.map(({ name }, place) => (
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
      <Legend of={workers} />
    </>
  );
};

export const LossAgainstCost: FC<{ workers: Worker[] }> = ({ workers }) => {
  const cost = commonCost(workers);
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
      <Legend of={workers} />
      {cost.note && <p class="quiet">{cost.note}</p>}
    </>
  );
};

export const ProfitByWeek: FC<{ lines: { name: string; profits: readonly number[] }[] }> = ({ lines }) => {
  const all = lines.flatMap(({ profits }) => profits);
  const weeks = Math.max(2, ...lines.map(({ profits }) => profits.length));
  const x = { ticks: Array.from({ length: weeks }, (_, week) => week + 1), show: String };
  const y = { ticks: ticksOver(Math.min(...all), Math.max(...all)), show: inDollars };
  return (
    <div class="weeks">
      <Chart x={x} y={y} under="Week of the season" label="Profit by week. The table that follows has the figures.">
        {lines.map(({ name, profits }, place) => (
          <polyline
            class="curve"
            stroke={colorOf(place)}
            stroke-dasharray={DASHES[place]}
            points={profits.map((profit, week) => `${across(x, week + 1)},${up(y, profit)}`).join(' ')}
          >
            <title>{name}</title>
          </polyline>
        ))}
      </Chart>
      <Legend of={lines} />
    </div>
  );
};

interface EstimatePlotProps {
  rows: { name: string; value: number; interval: readonly [number, number]; text: string; spread: string }[];
  /** The axis goes at least this far. */
  reach?: number;
  tick(value: number): string;
}

/** A point and its interval for each configuration. */
export const EstimatePlot: FC<EstimatePlotProps> = ({ rows, reach = 0, tick }) => {
  const ends = rows.flatMap(({ interval }) => interval);
  const ticks = ticksOver(Math.min(...ends), Math.max(reach, ...ends));
  const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
  const at = (value: number): string => percent(shareOf(ticks, value));
  return (
    <div class="plot rates" style={`--cell:${at(ticks[1] ?? 1)}`}>
      {rows.map(({ name, value, interval: [low, high], text, spread }, place) => (
        <>
          <strong>{name}</strong>
          <div class="track" style={`--own:${colorOf(place)}`}>
            <span
              class="range"
              style={`left:${at(low)};width:${percent(shareOf(ticks, high) - shareOf(ticks, low))}`}
            />
            <span class="point" style={`left:${at(value)}`} />
          </div>
          <span>
            <b>{text}</b> <span class="quiet">{spread}</span>
          </span>
        </>
      ))}
      <span />
      <div class="ticks quiet" aria-hidden="true">
        {ticks.map((each) => (
          <span style={`left:${at(each)}`}>{tick(each)}</span>
        ))}
      </div>
    </div>
  );
};
