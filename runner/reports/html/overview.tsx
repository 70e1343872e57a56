import type { FC } from 'hono/jsx';
import { type RunRecord, whyRejected } from '../../episodes/record.ts';
import type { StoredRun } from '../../runs/stored-run.ts';
import {
  caseGrid,
  describeInterval,
  describeIsolation,
  type FigureRow,
  figureRows,
  nameAttempt,
  notRunLabel,
  percent,
  variantsIn,
} from '../results/figures.ts';
import { isCorrected } from '../results/findings.ts';
import { ratioOf } from '../results/statistics.ts';
import { clusterOf, type Summary } from '../results/summary.ts';

/** Past either of these, in a cell or in the report, a cell of the grid gives its count alone. */
const MAX_MARKS = { cell: 12, report: 1000 };
const MAX_CELLS = 1000;
const LISTED = 100;

export const IntervalPlot: FC<Summary> = ({ configurations }) => {
  const at = (share: number): string => `${(share * 100).toFixed(2)}%`;
  return (
    <div class="plot">
      {configurations.map((each) => (
        <>
          <strong>{each.configuration}</strong>
          <div
            class="track"
            role="img"
            aria-label={`${percent(each.acceptanceShare)}, 95% interval ${describeInterval(each)}`}
          >
            <span
              class="range"
              style={`left:${at(each.interval[0])};width:${at(each.interval[1] - each.interval[0])}`}
            />
            {each.acceptanceShare !== null && <span class="point" style={`left:${at(each.acceptanceShare)}`} />}
          </div>
          <span>
            <b>{percent(each.acceptanceShare)}</b> <span class="quiet">{describeInterval(each)}</span>
          </span>
        </>
      ))}
      <span />
      <div class="axis quiet">
        {[0, 25, 50, 75, 100].map((tick) => (
          <span>{tick}%</span>
        ))}
      </div>
    </div>
  );
};

/** Figures, with a column for each of the configurations in `names`. */
export const SideBySide: FC<{ id?: string; names: string[]; rows: FigureRow[] }> = ({ id, names, rows }) => (
  <table id={id}>
    <tr>
      <th>Figure</th>
      {names.map((name) => (
        <th>{name}</th>
      ))}
    </tr>
    {rows.map(({ label, meaning, values, listed }) => (
      <tr>
        <th scope="row">
          {label} <span class="quiet">{meaning}</span>
        </th>
        {values.map((value, index) => (
          <td>
            {listed?.[index] ? (
              <button type="button" class="listing" data-configuration={names[index]} data-finding={listed[index]}>
                {value}
              </button>
            ) : (
              value
            )}
          </td>
        ))}
      </tr>
    ))}
  </table>
);

export const FigureTable: FC<Summary> = (summary) => (
  <SideBySide
    id="figures"
    names={summary.configurations.map((each) => each.configuration)}
    rows={figureRows(summary)}
  />
);

export const CaseGrid: FC<{ records: readonly RunRecord[]; summary: Summary }> = ({ records, summary }) => {
  const variants = variantsIn(records);
  const names = summary.configurations.map((each) => each.configuration);
  const numbers = new Map(
    records.length <= MAX_MARKS.report ? records.map((record, index) => [record, index + 1]) : [],
  );
  const cases = caseGrid(records, variants);
  const room = Math.max(LISTED, Math.floor(MAX_CELLS / (names.length * variants.length + 1)));
  const shown =
    cases.length <= room
      ? cases
      : cases
          .map((row) => ({ row, share: ratioOf(row[1].map(clusterOf)) }))
          .sort((a, b) => a.share - b.share)
          .slice(0, room)
          .map(({ row }) => row);
  const Cell: FC<{ own: RunRecord[] }> = ({ own }) => {
    const { total, size } = clusterOf(own);
    const [first] = own;
    if (!first) return <td class="quiet">{notRunLabel(summary).toLowerCase()}</td>;
    return (
      <td class={total === size ? 'good' : total === 0 ? 'bad' : 'warn'}>
        <button
          type="button"
          class="score"
          title="List these attempts"
          data-configuration={first.configuration}
          data-case={first.caseId}
          data-variant={first.variant}
        >
          {total}/{size}
        </button>
        {size <= MAX_MARKS.cell &&
          numbers.size > 0 &&
          own.map((record) => (
            <a
              class={`mark ${record.acceptedBeforeCorrection ? 'good' : isCorrected(record) ? 'warn' : 'bad'}`}
              href={`#attempt-${numbers.get(record)}`}
              title={
                record.acceptedBeforeCorrection
                  ? 'Accepted'
                  : `${isCorrected(record) ? 'Since corrected: ' : ''}${whyRejected(record)}`
              }
              aria-label={nameAttempt(record)}
            >
              {record.acceptedBeforeCorrection ? '✓' : isCorrected(record) ? 'c' : '×'}
            </a>
          ))}
      </td>
    );
  };
  return (
    <>
      {shown !== cases && (
        <p class="quiet">
          The {room} least accepted of {cases.length.toLocaleString('en-US')} cases. The list of attempts has them all.
        </p>
      )}
      <div class="scrolls">
        <table class="grid">
          <tr>
            <th rowspan={2} scope="col">
              Case
            </th>
            {names.map((name) => (
              <th colspan={variants.length}>{name}</th>
            ))}
          </tr>
          <tr>
            {names.flatMap(() =>
              variants.map((variant) => (
                <th>
                  {variant.split(/(?<=_)/).map((part) => (
                    <>
                      {part}
                      <wbr />
                    </>
                  ))}
                </th>
              )),
            )}
          </tr>
          {shown.map(([caseId, cells]) => (
            <tr>
              <th scope="row">{caseId}</th>
              {names.flatMap((name) =>
                cells.map((cell) => <Cell own={cell.filter((record) => record.configuration === name)} />),
              )}
            </tr>
          ))}
        </table>
      </div>
    </>
  );
};

export const Gaps: FC<{ title: string; items: string[] }> = ({ title, items }) =>
  items.length === 0 ? null : (
    <section>
      <h2>{title}</h2>
      <ul>
        {items.slice(0, LISTED).map((item) => (
          <li>{item}</li>
        ))}
        {items.length > LISTED && <li>and {items.length - LISTED} more, which summary.json lists</li>}
      </ul>
    </section>
  );

export const Conditions: FC<StoredRun> = ({ plan, pins }) => (
  <>
    <p>
      Shopdrill {pins.shopdrill}, Playwright {pins.playwright}, Chromium {pins.browser}, Node {pins.node}.{' '}
      {describeIsolation(plan, pins)}
    </p>
    <details>
      <summary>The plan, as declared before the run</summary>
      <pre>{JSON.stringify(plan, null, 2)}</pre>
    </details>
    <details>
      <summary>Scenario hashes</summary>
      <pre>{JSON.stringify(pins.scenarios, null, 2)}</pre>
    </details>
  </>
);
