import type { JournalEntry } from '../../engine/journal.ts';
import { journalIndex } from '../../engine/journal-index.ts';
import type { Reader } from '../../engine/query.ts';
import { indexBy, type Row, slotOf } from '../../engine/table.ts';
import type { Patch } from '../../engine/transaction.ts';
import type { Instant } from '../../values/time.ts';
import { labelOf } from '../labels.ts';
import { ALL_KINDS, findWithKind, KINDS, type Kind, type State } from '../state.ts';
import { activityId, isLogged } from './activity.ts';
import type { HistoryLine } from './records.ts';

export interface TimelineEvent {
  at: Instant;
  summary: string;
  actor: string;
  /** Its line of the activity log, or else the record that tells of it. */
  source: { activityId: string } | { recordId: string };
}

type Logged = TimelineEvent & { recordIds: string[] };

const historyOf = indexBy<HistoryLine>(({ recordId }) => (recordId ? [recordId] : []));

function parentOf(kind: Kind, row: Row | null): string | undefined {
  const field = KINDS[kind].toldOn;
  return field && row ? Reflect.get(row, field) : undefined;
}

/** A record that was deleted is no longer of the family, but its patches still name its parent. */
function toldOn({ kind, id, before, after }: Patch): string[] {
  const parent = parentOf(kind, after ?? before);
  return parent ? [id, parent] : [id];
}

const childIndexes = new Map<Kind, ReturnType<typeof indexBy<Row>>>();

function childrenOf(state: State, id: string): Row[] {
  return ALL_KINDS.filter((kind) => KINDS[kind].toldOn).flatMap((kind) => {
    const lookUp = childIndexes.get(kind) ?? indexBy<Row>((row) => [parentOf(kind, row) ?? '']);
    childIndexes.set(kind, lookUp);
    return lookUp(state[kind], id);
  });
}

/** The record and all whose events are told on it. A set also walks what is added to it on the way. */
function familyOf(state: State, id: string): Set<string> {
  const family = new Set([id]);
  for (const member of family) for (const child of childrenOf(state, member)) family.add(child.id);
  return family;
}

const pastOf = (state: State, family: Set<string>): Logged[] =>
  [...family]
    .flatMap((id) => historyOf(state.history, id))
    .sort((a, b) => slotOf(a.id) - slotOf(b.id))
    .map(({ id, createdAt, summary, actorId, recordId }) => ({
      at: createdAt,
      summary,
      actor: labelOf(state, actorId),
      source: { activityId: activityId(slotOf(id)) },
      recordIds: recordId ? [recordId] : [],
    }));

/** The journal's lines of the activity log, and the places among them of those that changed a record or a child of it. */
const linesIn = journalIndex(
  () => ({ lines: [] as JournalEntry[], places: new Map<string, number[]>() }),
  ({ lines, places }, entry) => {
    if (!isLogged(entry)) return;
    for (const id of new Set(entry.patches.flatMap(toldOn))) {
      if (!places.has(id)) places.set(id, []);
      places.get(id)?.push(lines.length);
    }
    lines.push(entry);
  },
);

function recentOf({ state, journal }: Reader, family: Set<string>): Logged[] {
  const { lines, places } = linesIn(journal);
  return [...new Set([...family].flatMap((id) => places.get(id) ?? []))]
    .sort((a, b) => a - b)
    .map((place) => {
      const { at, summary, actor, patches } = lines[place] as JournalEntry;
      const recordIds = patches.filter((patch) => toldOn(patch).some((id) => family.has(id))).map(({ id }) => id);
      const source = { activityId: activityId(state.history.slots + place) };
      return { at, summary, actor: labelOf(state, actor), source, recordIds };
    });
}

/**
 * All that happened to a record and to those that are told on it, newest first. The store's past logs little of what
 * shoppers, carriers and banks did, so the records' own dates fill that in.
 */
export function timelineOf(reader: Reader, id: string): TimelineEvent[] {
  const { state } = reader;
  const family = familyOf(state, id);
  const [past, recent] = [pastOf(state, family), recentOf(reader, family)];
  const unlogged: TimelineEvent[] = [];
  for (const recordId of family) {
    const found = findWithKind(state, recordId);
    if (!found) continue;
    const { row, kind } = found;
    const loggedAt = (lines: Logged[], at: Instant): Logged | undefined =>
      lines.find((line) => line.at === at && line.recordIds.includes(recordId));
    const add = (at: Instant, summary: string, by: string): void => {
      unlogged.push({ at, summary, actor: labelOf(state, by), source: { recordId } });
    };
    const origin = kind.origin?.(row, state);
    if (origin && !loggedAt(past, row.createdAt) && !loggedAt(recent, row.createdAt))
      add(row.createdAt, origin.text, origin.by);
    for (const { at, text, by } of kind.milestones?.(row, state) ?? []) {
      // A step reads the same whenever it happened, and the log knows better who took it.
      const line = at && loggedAt(recent, at);
      if (line) Object.assign(line, { summary: text, recordIds: [] });
      else if (at) add(at, text, by);
    }
  }
  return [...unlogged, ...past, ...recent].sort((a, b) => Date.parse(a.at) - Date.parse(b.at)).reverse();
}
