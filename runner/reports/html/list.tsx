import { raw } from 'hono/html';
import type { FC } from 'hono/jsx';
import { plural, unique } from '../../../server/values/text.ts';
import type { RunRecord } from '../../episodes/record.ts';
import { causeLabel } from '../results/causes.ts';
import { failuresIn } from '../results/failures.ts';
import { inNaturalOrder, nameAttempt, nameDraw } from '../results/figures.ts';
import { findingsIn, reasonsFor } from '../results/findings.ts';
import { usd } from '../results/request-figures.ts';
import { countShift, isShift } from '../results/requests.ts';
import { scoreText } from '../results/season-figures.ts';
import { isSeason } from '../results/seasons.ts';
import { PART_SIZE } from './details.tsx';

/** Past this, a filter is typed and not chosen. */
const MAX_OPTIONS = 200;

function lossIn(record: RunRecord): string[] {
  if (!isShift(record)) return [];
  const { mistakes, requests, lossUSD } = countShift(record);
  return [`${plural(mistakes, 'mistake')} in ${plural(requests, 'request')}, ${usd(lossUSD)} lost.`];
}

const scoreIn = (record: RunRecord): string[] =>
  isSeason(record) ? [`Scored ${scoreText(record.tradingScore)}, on a profit of ${usd(record.profitUSD)}.`] : [];

const FIELDS = {
  configuration: (record) => record.configuration,
  case: (record) => record.caseId,
  variant: (record) => record.variant,
  verdict: (record) => (record.acceptedBeforeCorrection ? 'accepted' : 'rejected'),
  failure: (record) => record.failureType ?? '',
  // An attempt may have several of these two, one to a line.
  finding: (record) => findingsIn(record).join('\n'),
  cause: (record) => unique(failuresIn(record).map(causeLabel)).join('\n'),
  draw: nameDraw,
  why: (record) =>
    [...scoreIn(record), ...(record.acceptedBeforeCorrection ? [] : [...lossIn(record), ...reasonsFor(record)])]
      .map((reason) => reason.slice(0, 300))
      .join(' '),
} satisfies Record<string, (record: RunRecord) => string>;

export type Field = keyof typeof FIELDS;

/** What the page's script lists and searches. */
export interface AttemptIndex {
  fields: Field[];
  /** Each different text, once. */
  texts: string[];
  /** An attempt's number, then for each field its place in `texts`. Rejected attempts come first. */
  rows: number[][];
  partSize: number;
  /** The addresses of the details, unless they are in the page. */
  parts?: string[];
}

const FILTERS: [name: Field, all: string][] = [
  ['configuration', 'All configurations'],
  ['case', 'All cases'],
  ['variant', 'All variants'],
  ['verdict', 'All verdicts'],
  ['failure', 'All failure types'],
  ['finding', 'All findings'],
  ['cause', 'All causes'],
];

function indexOf(records: readonly RunRecord[], parts?: string[]): AttemptIndex {
  const texts = new Map<string, number>();
  const placeOf = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const rows = records
    .map((record, index) => ({ record, number: index + 1, name: nameAttempt(record) }))
    .sort(
      (a, b) =>
        Number(a.record.acceptedBeforeCorrection) - Number(b.record.acceptedBeforeCorrection) ||
        inNaturalOrder(a.name, b.name),
    )
    .map(({ record, number }) => [number, ...Object.values(FIELDS).map((read) => placeOf(read(record)))]);
  return { fields: Object.keys(FIELDS) as Field[], texts: [...texts.keys()], rows, partSize: PART_SIZE, parts };
}

const valuesOf = (name: Field, record: RunRecord): string[] =>
  name === 'finding' || name === 'cause' ? FIELDS[name](record).split('\n') : [FIELDS[name](record)];

const Filter: FC<{ name: Field; all: string; values: string[] }> = ({ name, all, values }) =>
  values.length > MAX_OPTIONS ? (
    <input name={name} placeholder={all} aria-label={`Filter by ${name}`} />
  ) : (
    <select name={name} aria-label={`Filter by ${name}`}>
      <option value="">{all}</option>
      {values.sort(inNaturalOrder).map((value) => (
        <option value={value}>{value}</option>
      ))}
    </select>
  );

/** The script fills the table from the index, a page at a time. */
export const AttemptList: FC<{ records: readonly RunRecord[]; parts?: string[] }> = ({ records, parts }) => (
  <>
    <form id="filters">
      {FILTERS.map(([name, all]) => (
        <Filter
          name={name}
          all={all}
          values={unique(records.flatMap((record) => valuesOf(name, record))).filter(Boolean)}
        />
      ))}
      <input type="search" name="words" placeholder="Name, reason or #number" aria-label="Search the attempts" />
    </form>
    <noscript>This list needs JavaScript. results.csv has the same attempts.</noscript>
    <table id="attempts">
      <thead>
        <tr>
          {['Number', 'Attempt', 'Verdict', 'Why'].map((name) => (
            <th>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody />
    </table>
    <nav id="pages" aria-label="Pages of attempts">
      <button type="button">Previous</button>
      <button type="button">Next</button>
      <output class="quiet" />
    </nav>
    <script type="application/json" id="index">
      {raw(JSON.stringify(indexOf(records, parts)).replaceAll('<', '\\u003c'))}
    </script>
  </>
);
