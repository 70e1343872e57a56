import { z } from 'zod';
import type { JournalEntry } from '../../engine/journal.ts';
import { defineQuery, pageFields, pageOf, paginate, type Reader } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { searchFor } from '../../values/text.ts';
import { describePatch } from '../changes.ts';
import { labelOf } from '../labels.ts';
import { inPlainWords } from '../plain-words.ts';

export const recordChange = z.object({
  id: z.string(),
  kind: z.string(),
  label: z.string(),
  action: z.enum(['created', 'updated', 'deleted']),
  fields: z.array(z.object({ field: z.string(), before: z.string(), after: z.string() })),
});

/** An import can change every record at once. */
export const MAX_CHANGES = 500;

const activityLine = z.object({
  id: z.string(),
  at: z.string(),
  actorId: z.string(),
  actor: z.string(),
  summary: z.string(),
  outcome: z.enum(['done', 'refused']),
  recordIds: z.array(z.string()),
  changes: z.array(recordChange).describe(`Of the first ${MAX_CHANGES} records`),
});
export type ActivityLine = z.output<typeof activityLine>;

export const activityFilter = z
  .object({
    q: z.string().describe('Words in the summary'),
    actorId: z.string(),
    recordId: z.string(),
    outcome: activityLine.shape.outcome,
  })
  .partial();

/** By a line's place in the log, where the seeded history comes first. */
export const activityId = (index: number): string => `act_${index + 1}`;

/** A shopper who is turned away leaves no line. */
export const isLogged = ({ outcome, actorType }: JournalEntry): boolean =>
  outcome === 'committed' || (outcome === 'refused' && actorType !== 'shopper');

/** The seeded history and the audit log as staff see them, newest first. Nothing here says which lines a fault caused. */
export function searchActivity({ state, journal }: Reader, filter: z.output<typeof activityFilter>): ActivityLine[] {
  const past = rows(state.history).map(({ createdAt, actorId, summary, recordId }) => ({
    at: createdAt,
    actorId,
    summary,
    outcome: 'done' as const,
    recordIds: recordId ? [recordId] : [],
    changes: [],
  }));
  const recent = journal.filter(isLogged).map(({ at, actor, summary, outcome, patches }) => {
    const shown = patches.filter((patch) => patch.kind !== 'ledger');
    return {
      at,
      actorId: actor,
      summary: outcome === 'refused' ? inPlainWords(state, summary) : summary,
      outcome: outcome === 'refused' ? ('refused' as const) : ('done' as const),
      recordIds: shown.map((patch) => patch.id),
      changes: shown.slice(0, MAX_CHANGES).map((patch) => describePatch(state, patch)),
    };
  });
  const matches = searchFor(filter.q);
  return [...past, ...recent]
    .map((line, index) => ({ id: activityId(index), actor: labelOf(state, line.actorId), ...line }))
    .filter(
      (line) =>
        (!filter.actorId || line.actorId === filter.actorId) &&
        (!filter.recordId || line.recordIds.includes(filter.recordId)) &&
        (!filter.outcome || line.outcome === filter.outcome) &&
        matches(() => [line.summary, line.actor]),
    )
    .reverse();
}

export const listActivity = defineQuery({
  name: 'activity.list',
  description: 'Who changed what, newest first.',
  route: { method: 'GET', path: '/activity' },
  input: z.strictObject({ ...activityFilter.shape, ...pageFields }),
  output: pageOf(activityLine),
  run: (reader, input) => paginate(searchActivity(reader, input), input, 'newest'),
});
