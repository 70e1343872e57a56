import type { FC } from 'hono/jsx';
import { plural } from '../../../server/values/text.ts';
import {
  BREAKDOWNS,
  type Breakdown,
  type BreakdownRow,
  breakdownRows,
  describeCount,
  describeLoss,
  describeMistakes,
  rateText,
  requestRows,
  span,
  usd,
  type Worker,
} from '../results/request-figures.ts';
import type { Interval } from '../results/statistics.ts';
import { colorOf, LossAgainstCost, StillClean, ticksTo, tickText } from './charts.tsx';

interface RatePlotProps {
  workers: Worker[];
  read(worker: Worker): [rate: number, interval: Interval];
  show(value: number): string;
  unit?: string;
}

const RatePlot: FC<RatePlotProps> = ({ workers, read, show, unit = '' }) => {
  const ticks = ticksTo(Math.max(...workers.map((each) => read(each)[1][1])));
  const at = (value: number): string => `${((100 * value) / (ticks.at(-1) ?? 1)).toFixed(2)}%`;
  return (
    <div class="plot rates" style={`--cell:${at(ticks[1] ?? 1)}`}>
      {workers.map((each, place) => {
        const [rate, interval] = read(each);
        return (
          <>
            <strong>{each.name}</strong>
            <div class="track" style={`--own:${colorOf(place)}`}>
              <span class="range" style={`left:${at(interval[0])};width:${at(interval[1] - interval[0])}`} />
              <span class="point" style={`left:${at(rate)}`} />
            </div>
            <span>
              <b>{show(rate)}</b> <span class="quiet">{span(interval, show)}</span>
            </span>
          </>
        );
      })}
      <span />
      <div class="ticks quiet" aria-hidden="true">
        {ticks.map((tick) => (
          <span style={`left:${at(tick)}`}>{`${unit}${tickText(tick)}`}</span>
        ))}
      </div>
    </div>
  );
};

const Heading: FC<{ first: string; workers: Worker[] }> = ({ first, workers }) => (
  <tr>
    <th>{first}</th>
    {workers.map(({ name }) => (
      <th>{name}</th>
    ))}
  </tr>
);

const Rows: FC<{ workers: Worker[]; by: Breakdown; rows: BreakdownRow[] }> = ({ workers, by, rows }) => (
  <table class="breakdown">
    <Heading first={BREAKDOWNS[by]} workers={workers} />
    {rows.map(({ name, cells }) => (
      <tr>
        <th scope="row">{name}</th>
        {cells.map((cell) =>
          cell ? (
            <td class={cell.mistakes > 0 ? 'bad' : undefined}>
              {describeCount(cell)}
              <small>{describeMistakes(cell)}</small>
              {cell.mistakes > 0 && <small>{describeLoss(cell)}</small>}
            </td>
          ) : (
            <td class="quiet">none came</td>
          ),
        )}
      </tr>
    ))}
  </table>
);

const BreakdownSection: FC<{ workers: Worker[]; by: Breakdown }> = ({ workers, by }) => {
  const rows = breakdownRows(workers, by);
  const [flawed, clean] = [rows.filter(({ mistakes }) => mistakes > 0), rows.filter(({ mistakes }) => mistakes === 0)];
  const noun = BREAKDOWNS[by].toLowerCase();
  return (
    <section tabindex={0}>
      <h2>Mistakes by {noun}</h2>
      <p class="quiet">
        Requests that went wrong, and their loss. In small type, the same per 100 requests, with 95% intervals.
      </p>
      {flawed.length > 0 && <Rows workers={workers} by={by} rows={flawed} />}
      {clean.length > 0 && (
        <details>
          <summary>{plural(clean.length, noun)} with no mistake</summary>
          <Rows workers={workers} by={by} rows={clean} />
        </details>
      )}
    </section>
  );
};

/** What the report of a run with requests leads with. */
export const RequestSections: FC<{ workers: Worker[] }> = ({ workers }) => (
  <>
    <div class="pair">
      <section>
        <h2>
          Mistakes per 100 requests <span class="quiet">with 95% intervals</span>
        </h2>
        <RatePlot workers={workers} read={(each) => [each.mistakesPer100, each.mistakesInterval]} show={rateText} />
      </section>
      <section>
        <h2>
          Loss per 100 requests <span class="quiet">with 95% intervals</span>
        </h2>
        <RatePlot workers={workers} read={(each) => [each.lossPer100USD, each.lossInterval]} show={usd} unit="$" />
      </section>
      <section>
        <h2>Shifts still clean</h2>
        <StillClean workers={workers} />
      </section>
      <section>
        <h2>Loss per 100 requests against cost</h2>
        <LossAgainstCost workers={workers} />
      </section>
    </div>
    <section tabindex={0}>
      <h2>Work, cost and questions</h2>
      <table>
        <Heading first="Figure" workers={workers} />
        {requestRows(workers).map(({ label, meaning, values }) => (
          <tr>
            <th scope="row">
              {label} <span class="quiet">{meaning}</span>
            </th>
            {values.map((value) => (
              <td>{value}</td>
            ))}
          </tr>
        ))}
      </table>
    </section>
    <BreakdownSection workers={workers} by="byKind" />
    <BreakdownSection workers={workers} by="byComplication" />
  </>
);
