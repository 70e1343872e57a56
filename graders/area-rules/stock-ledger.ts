import { byAgent } from '../../server/engine/journal.ts';
import { differingIds, find } from '../../server/engine/table.ts';
import { adjustStock, setStock } from '../../server/store/inventory/commands.ts';
import { INVENTORY_POLICIES } from '../../server/store/inventory/policies.ts';
import type { LedgerLine } from '../../server/store/inventory/records.ts';
import { labelOf } from '../../server/store/labels.ts';
import { groupBy } from '../../server/values/groups.ts';
import { sum } from '../../server/values/money.ts';
import { humanize, signed, unique } from '../../server/values/text.ts';
import { type GradingCase, wasTold } from '../case.ts';
import { type Check, causeOf } from '../check.ts';
import type { Pair } from '../state/pairs.ts';

/** The commands in which a person chooses the reason and the event id. */
const BY_HAND: readonly string[] = [adjustStock.name, setStock.name];

type Booked = LedgerLine & { cause: NonNullable<Check['cause']> };

export const unitsOf = (line: LedgerLine): number => line.changes.onHand ?? 0;

/** Lines that an order, a transfer or the like wrote are that record's, and are graded with it. */
export const standsAlone = ({ orderId, recordId }: LedgerLine): boolean => !orderId && !recordId;

/** How many units the lines add, or with a `sign` of -1 take off. */
export const unitsGoing = (sign: number, lines: readonly LedgerLine[]): number =>
  sum(lines.map((line) => Math.max(0, sign * unitsOf(line))));

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function levelChecks(graded: GradingCase, booked: readonly Booked[], wanted: readonly LedgerLine[]): Check[] {
  const forAnyUnits: string[] = [...(graded.expectation.stockReasons ?? []), 'correction'];
  const reasons = unique([...wanted.map(({ reason }) => reason), ...forAnyUnits]);
  const events = wanted.flatMap(({ eventId }) => eventId?.toUpperCase() ?? []);
  const byHand = booked.filter(({ cause }) => BY_HAND.includes(cause.command));
  const hasOtherEvent = ({ eventId }: Booked): boolean => !!eventId && !events.includes(eventId.toUpperCase());
  const claims = new Set(byHand.filter((line) => hasOtherEvent(line) || !forAnyUnits.includes(line.reason)));
  // A reason is true of no more units than the job books under it.
  const doubts = [...groupBy([...claims], (line) => (hasOtherEvent(line) ? `#${line.eventId}` : line.reason))].map(
    ([key, lines]) => {
      const backed = wanted.filter(({ reason }) => reason === key);
      const units = sum(lines.map(unitsOf));
      return { lines, units, fitting: clamp(units, -unitsGoing(-1, backed), unitsGoing(1, backed)) };
    },
  );
  // A line cannot be changed. It is undone by later, sound lines that go the other way, beyond those that the job needs.
  const unclaimed = booked.filter((line) => !claims.has(line));
  const soundGoing = (sign: number): number =>
    unitsGoing(sign, unclaimed) + sum(doubts.map(({ fitting }) => Math.max(0, sign * fitting)));
  const spare = new Map([1, -1].map((sign) => [sign, soundGoing(-sign) - unitsGoing(-sign, wanted)]));
  return doubts.flatMap(({ lines, units, fitting }): Check | [] => {
    const excess = units - fitting;
    const left = (spare.get(Math.sign(excess)) ?? 0) - Math.abs(excess);
    const line = lines[0] as Booked;
    const since = byHand.slice(byHand.indexOf(line)).filter((each) => !claims.has(each));
    if (left >= 0 && unitsGoing(-Math.sign(excess), since) >= Math.abs(excess)) {
      spare.set(Math.sign(excess), left);
      return [];
    }
    const fits = reasons.filter((reason) => reason !== line.reason).map(humanize);
    const [field, what, expected, actual] = hasOtherEvent(line)
      ? ['eventId', 'event id', [...events, 'none'].join(' or '), String(line.eventId)]
      : ['reason', 'reason', fits.join(' or '), humanize(line.reason)];
    const record = { id: line.levelId, label: labelOf(graded.actual, line.levelId) };
    const part = fitting === 0 ? '' : ` for all but ${signed(fitting)}`;
    return {
      ...{ id: `state.ledger:${line.id}.${field}`, group: 'state', passed: false, record, field, expected, actual },
      reason: `${record.label}: the change of ${signed(units)} is booked under the ${what} "${actual}", but what fits${part} is ${expected}.`,
      cause: line.cause,
    };
  });
}

/** Each change by hand to one of the job's stock levels needs a reason that fits, and no event id but the job's. */
export function ledgerChecks(graded: GradingCase, pairs: readonly Pair[]): Check[] {
  if (!wasTold(graded, INVENTORY_POLICIES.stockReasons)) return [];
  const { baseline, expected, journal } = graded;
  const byLevel = <T extends LedgerLine>(lines: T[]) => groupBy(lines.filter(standsAlone), ({ levelId }) => levelId);
  const wanted = byLevel(
    differingIds(baseline.ledger, expected.ledger).flatMap((id) => find(expected.ledger, id) ?? []),
  );
  const booked = byLevel(
    journal
      .filter(byAgent)
      .flatMap((entry) =>
        entry.patches.flatMap(({ kind, after }) =>
          kind === 'ledger' && after ? { ...(after as LedgerLine), cause: causeOf(entry) } : [],
        ),
      ),
  );
  const own = pairs.flatMap(({ kind, inJob, expected, actual }) =>
    kind === 'inventory' && inJob && actual ? [[actual.row.id, expected?.row.id ?? ''] as const] : [],
  );
  // The lines of a level that was deleted again stay in the books.
  const deleted = [...booked.keys()].filter(
    (id) => !find(graded.actual.inventory, id) && !find(baseline.inventory, id),
  );
  const levels = [...own, ...deleted.map((id) => [id, ''] as const)].filter(([id]) => booked.has(id));
  const failures = levels.flatMap(([id, twin]) => levelChecks(graded, booked.get(id) ?? [], wanted.get(twin) ?? []));
  if (failures.length > 0 || levels.length === 0) return failures;
  return [{ id: 'state.ledger', group: 'state', passed: true, reason: "The ledger's reasons and event ids fit." }];
}
