import type { FC } from 'hono/jsx';
import { rows } from '../../../server/engine/table.ts';
import type { State } from '../../../server/store/state.ts';
import { paidFor, type Sales, SEASON_WEEKS, YEAR_WEEKS } from '../../../server/store/trading/demand/index.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { shortDate } from '../../../server/values/time.ts';

export type Week = Sales & { week: number; startsOn: string };

export const weeksOf = (state: State, variantId: string): Week[] =>
  rows(state.salesWeeks).flatMap(({ week, startsOn, lines }) =>
    lines.flatMap((line) => (line.variantId === variantId ? { ...line, week, startsOn } : [])),
  );

const [WIDTH, HEIGHT, LEFT] = [960, 236, 62];
const STRIDE = (WIDTH - LEFT) / (YEAR_WEEKS + SEASON_WEEKS);
/** From the top of each panel to its foot. */
const [UNITS, PRICES] = [
  [32, 150],
  [168, 210],
] as const;

const tenths = (value: number): number => Math.round(value * 10) / 10;
const xOf = (week: number): number => tenths(LEFT + (week + YEAR_WEEKS) * STRIDE);
const yOf = ([top, foot]: readonly [number, number], share: number): number => tenths(foot - share * (foot - top));

const Band: FC<{ from: number; label: string }> = ({ from, label }) => (
  <>
    <rect class="band" x={xOf(from)} y="0" width={tenths(SEASON_WEEKS * STRIDE)} height={PRICES[1] + 6} />
    <text x={xOf(from) + 5} y="13">
      {label}
    </text>
  </>
);

const Rule: FC<{ y: number; label: string }> = ({ y, label }) => (
  <>
    <line x1={LEFT} x2={WIDTH} y1={y} y2={y} />
    <text x={LEFT - 6} y={y + 4} text-anchor="end">
      {label}
    </text>
  </>
);

/** Units as bars, each with its figure, over the price that shoppers paid. */
export const SalesChart: FC<{ name: string; weeks: readonly Week[] }> = ({ name, weeks }) => {
  const most = Math.max(1, ...weeks.map(({ sold }) => sold));
  const [low, high] = [Math.min(...weeks.map(paidFor)), Math.max(...weeks.map(paidFor))];
  const steps = weeks.map((each) => `V${yOf(PRICES, (paidFor(each) - low) / (high - low || 1))}H${xOf(each.week + 1)}`);
  return (
    <svg
      class="sales-chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Weekly sales and prices of ${name}`}
    >
      <Band from={-YEAR_WEEKS} label="The same weeks last year" />
      <Band from={0} label="This season" />
      <Rule y={UNITS[1]} label="Units" />
      <Rule y={PRICES[0]} label={formatMoney(high)} />
      <Rule y={PRICES[1]} label={formatMoney(low)} />
      {weeks.map(({ week, startsOn, sold, percentOff, soldOut }) => {
        const [x, y] = [xOf(week), yOf(UNITS, sold / most)];
        const middle = tenths(x + STRIDE / 2);
        return (
          <>
            <rect
              class={percentOff > 0 ? 'promoted' : 'sold'}
              x={x + 1}
              y={y}
              width={tenths(STRIDE - 2)}
              height={tenths(UNITS[1] - y)}
            />
            <text class="units" x={middle} y={y - 3}>
              {sold}
            </text>
            {soldOut && <circle cx={middle} cy={UNITS[1] + 7} r="4" />}
            {week % 4 === 0 && (
              <text x={x} y={HEIGHT - 6}>
                {week < 0 ? shortDate(startsOn).split(',')[0] : `Week ${week + 1}`}
              </text>
            )}
          </>
        );
      })}
      <path d={`M${LEFT} ${steps.join('').slice(1)}`} />
    </svg>
  );
};

export const ChartKey: FC = () => (
  <p class="chart-key subdued">
    <span class="sold">Units sold</span>
    <span class="promoted">Units sold in a promotion</span>
    <span class="sold-out">Sold out</span>
    <span class="paid">Price paid</span>
  </p>
);
