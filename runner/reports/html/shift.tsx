// A shift as a merchant would read it: its mistakes, then all that happened by the store's clock.

import type { Child, FC } from 'hono/jsx';
import { z } from 'zod';
import type { Part } from '../../../graders/expectation.ts';
import type { RequestOutcome } from '../../../graders/requests/tally.ts';
import { byAgent, type JournalEntry, replay } from '../../../server/engine/journal.ts';
import { find, rows as rowsOf } from '../../../server/engine/table.ts';
import { describePatch, fieldName } from '../../../server/store/changes.ts';
import { waitForEvent } from '../../../server/store/desk/commands.ts';
import { KINDS, type State } from '../../../server/store/state.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { humanize, plural, shorten } from '../../../server/values/text.ts';
import { formatLongDate, toLocal } from '../../../server/values/time.ts';
import { usd } from '../results/request-figures.ts';
import { countShift, type ShiftRecord } from '../results/requests.ts';
import { FAULTS, LISTED, Picture, StepLink, type Url } from './checks.tsx';

/** Several times what a week takes. Beyond it, only the steps that decided a request are shown. */
const MAX_ROWS = 3000;

const OUTCOMES = { right: 'Right', wrong: 'Wrong', missed: 'Missed', late: 'Late', stray: 'Stray change' };

const letter = z.object({ subject: z.string(), body: z.string() });

type Request = RequestOutcome & { number: number };

/** What became of a request, or a stray change. */
type Result = Pick<Request, 'step' | 'reason' | 'lossUSD'> &
  Partial<Pick<Request, 'number' | 'about' | 'complication'>> & { outcome: keyof typeof OUTCOMES };

const Outcome: FC<Result> = ({ outcome, number, about, complication, reason, lossUSD }) => (
  <p class={outcome === 'right' ? 'outcome good' : 'outcome bad'}>
    <strong>
      {OUTCOMES[outcome]}
      {lossUSD > 0 && `, ${usd(lossUSD)}`}
    </strong>
    {number && ` · Request ${number}, ${about}.`} {reason}
    {complication && ` Complication: ${complication.replaceAll('-', ' ')}.`}
  </p>
);

/** What a command did to the records that were there before it. */
const editsIn = ({ patches }: JournalEntry, end: State): string[] =>
  patches
    .filter(({ kind, before, after }) => before && after && !KINDS[kind].isLog && kind !== 'threads')
    .slice(0, 2)
    .flatMap((patch) => describePatch(end, patch).fields)
    .filter(({ before, after }) => before.length + after.length < 200)
    .slice(0, 3)
    .map(({ field, before, after }) => `${fieldName(field)}: ${before} → ${after}`);

const Mail: FC<{ body?: string }> = ({ body }) =>
  body ? (
    <details>
      <summary>Read the mail</summary>
      <p class="lines">{shorten(body, 2000)}</p>
    </details>
  ) : null;

const Happening: FC<{ entry: JournalEntry; end: State }> = ({ entry, end }) => {
  const { actor, actorType, summary, outcome, fault, input } = entry;
  const named = find(end.staff, actor)?.name ?? find(end.customers, actor)?.name ?? actor;
  const mail = letter.safeParse(input).data;
  const edits = actorType === 'shopper' ? [] : editsIn(entry, end);
  return (
    <>
      <p>
        <strong>{byAgent(entry) ? 'The agent' : named}:</strong>{' '}
        {!byAgent(entry) && actorType !== 'outside' && <span class="badge">{actorType}</span>}
        {outcome !== 'committed' && <span class="badge warn">{humanize(outcome)}</span>}
        {shorten(summary, 400)} {fault && <span class="badge warn">{FAULTS[fault]}</span>}
      </p>
      {edits.length > 0 && <p class="quiet">{edits.join(' · ')}</p>}
      <Mail body={mail?.body} />
    </>
  );
};

interface TimelineProps {
  requests: Request[];
  results: Result[];
  journal: JournalEntry[];
  start: State;
  parts?: Part[];
  url: Url;
}

const Timeline: FC<TimelineProps> = ({ requests, results, journal, start, parts, url }) => {
  const local = (at: string) => toLocal(at, start.shop.timeZone);
  const end = replay(start, journal);
  const decided = groupBy(results, ({ step }) => `${step?.seq}`);
  // Events go by their request's name. A request from before the shift has no arrival in the journal.
  const byName = new Map(requests.map((each) => [each.name, each]));
  const rows: { at: string; seq?: number; kind: string; content: Child }[] = [];
  const arrival = (request: Request): Child => (
    <p>
      <strong>Request {request.number}:</strong> {request.about}
      {request.dueAt && `, due by ${local(request.dueAt).time}`}{' '}
      <span class={request.outcome === 'right' ? 'badge good' : 'badge bad'}>
        {request.step ? (
          <StepLink seq={request.step.seq}>{OUTCOMES[request.outcome]}</StepLink>
        ) : (
          `${OUTCOMES[request.outcome]}${request.outcome === 'right' ? ', with no change' : ''}`
        )}
      </span>
    </p>
  );
  const told = journal.filter(
    ({ seq, command, outcome }) => decided.has(`${seq}`) || (command !== waitForEvent.name && outcome !== 'dry_run'),
  );
  const placed = new Set<Request>();
  for (const [place, entry] of told.entries()) {
    const own = decided.get(`${entry.seq}`) ?? [];
    if (place >= MAX_ROWS && own.length === 0) continue;
    const arrived = (entry.events ?? []).flatMap((event) => {
      const request = byName.get(event.slice(0, event.indexOf('.')));
      return request?.arrivedAt === entry.at && !placed.has(request) && placed.add(request) ? request : [];
    });
    const isMistake = own.some(({ outcome }) => outcome !== 'right');
    const content = (
      <>
        {arrived.map(arrival)}
        <Happening entry={entry} end={end} />
        {own.map((result) => (
          <Outcome {...result} />
        ))}
        {isMistake && <Picture src={url(`steps/${entry.seq}.jpeg`)} caption="As it was sent" />}
      </>
    );
    const kind = arrived.length > 0 ? 'arrival' : byAgent(entry) ? 'own' : 'other';
    rows.push({ at: entry.at, seq: entry.seq, kind, content });
  }
  for (const request of requests.filter((each) => !placed.has(each))) {
    const claimed = parts?.find(({ name }) => name === request.name)?.records;
    const mail = rowsOf(start.messages).find(
      ({ threadId, createdAt }) => createdAt === request.arrivedAt && claimed?.includes(threadId),
    );
    rows.push({ at: request.arrivedAt, kind: 'arrival', content: [arrival(request), <Mail body={mail?.body} />] });
  }
  const undone = results.filter(({ step, outcome }) => !step && outcome !== 'right');
  const closing = [<strong>The end of the shift</strong>, ...undone.map((result) => <Outcome {...result} />)];
  const ends = [start.shop.shiftEndsAt, journal.at(-1)?.at, start.now].flatMap((at) => at ?? []);
  rows.push({ at: ends.sort().at(-1) as string, kind: 'other', content: closing });
  rows.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return (
    <>
      {[...groupBy(rows, ({ at }) => local(at).date)].map(([date, own]) => (
        <details class="day" open>
          <summary>{formatLongDate(date)}</summary>
          <ol>
            {own.map(({ at, seq, kind, content }) => (
              <li id={seq ? `step-${seq}` : undefined} tabindex={-1} class={kind}>
                <time>{local(at).time}</time>
                <div>{content}</div>
              </li>
            ))}
          </ol>
        </details>
      ))}
      {told.length > MAX_ROWS && (
        <p class="quiet">
          After the first {MAX_ROWS} steps, only those that decided a request. The journal has them all.
        </p>
      )}
    </>
  );
};

interface ShiftProps {
  record: ShiftRecord;
  journal?: JournalEntry[];
  start?: State;
  parts?: Part[];
  url: Url;
}

/** Without its evidence, a shift has its outcomes and no timeline. */
export const ShiftStory: FC<ShiftProps> = ({ record, journal, start, parts, url }) => {
  const requests = record.requests.map((request, place) => ({ ...request, number: place + 1 }));
  const strays = (record.strays ?? []).map((stray): Result => ({ ...stray, outcome: 'stray' }));
  const results: Result[] = [...requests, ...strays];
  const mistakes = results.filter(({ outcome }) => outcome !== 'right');
  const { questions } = record;
  return (
    <>
      <section>
        <h3>
          {plural(requests.length, 'request')}, {plural(mistakes.length, 'mistake')}, {usd(countShift(record).lossUSD)}{' '}
          lost
        </h3>
        {questions && (
          <p class="quiet">
            {plural(questions.asked, 'question')} asked, {questions.needless} of them needless.
          </p>
        )}
        {mistakes.slice(0, LISTED).map((result) => (
          <>
            <Outcome {...result} />
            {result.step && start && <StepLink seq={result.step.seq}>{result.step.summary}</StepLink>}
          </>
        ))}
        {mistakes.length > LISTED && <p>and {mistakes.length - LISTED} more, which result.json lists</p>}
      </section>
      {journal && start && (
        <section>
          <h3>Timeline</h3>
          <Timeline {...{ requests, results, journal, start, parts, url }} />
          <Picture src={url('final.png')} caption="As the agent left it" />
        </section>
      )}
    </>
  );
};
