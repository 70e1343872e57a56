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
import { EstimatePlot, inDollars, LossAgainstCost, StillClean, tickText } from './charts.tsx';
import { SideBySide } from './overview.tsx';

interface RatePlotProps {
  workers: Worker[];
  read(worker: Worker): [rate: number, interval: Interval];
  show(value: number): string;
  tick?(value: number): string;
}

const RatePlot: FC<RatePlotProps> = ({ workers, read, show, tick = tickText }) => {
  const rows = workers.map((each) => {
    const [value, interval] = read(each);
    return { name: each.name, value, interval, text: show(value), spread: span(interval, show) };
  });
  return <EstimatePlot rows={rows} tick={tick} />;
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
        <RatePlot
          workers={workers}
          read={(each) => [each.lossPer100USD, each.lossInterval]}
          show={usd}
          tick={inDollars}
        />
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
      <SideBySide names={workers.map(({ name }) => name)} rows={requestRows(workers)} />
    </section>
    <BreakdownSection workers={workers} by="byKind" />
    <BreakdownSection workers={workers} by="byComplication" />
  </>
);
