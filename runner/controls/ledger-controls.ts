import { textOf } from '../../scenarios/kit/clerk.ts';
import type { Step } from '../../server/engine/command.ts';
import { adjustStock, setStock } from '../../server/store/inventory/commands.ts';
import { MANUAL_REASONS } from '../../server/store/inventory/records.ts';
import type { Control, SolvedJob } from './control.ts';

const isByHand = ({ command }: Step): boolean => command === adjustStock.name || command === setStock.name;

/** The job's first change of stock by hand, under each reason that does not fit and under a made-up event id. */
export function ledgerControls(solved: SolvedJob): Control[] {
  const { steps, events = [], stockReasons = [] } = solved.expectation;
  const first = steps.find(({ command }) => command === adjustStock.name);
  if (!first) return [];
  const { id, delta, eventId, ...rest } = first.input;
  const fitting = [...steps.filter(isByHand).map(({ input }) => input.reason), ...stockReasons, 'correction'];
  // Other steps write lines too: a count, or opening stock.
  const ledger = solved.reference.journal.flatMap(({ patches }) => patches.filter(({ kind }) => kind === 'ledger'));
  fitting.push(...ledger.map(({ after }) => after && Reflect.get(after, 'reason')));
  const booking = (change: Step['input']): Step => ({ ...first, input: { ...first.input, ...change } });
  const control = (name: string, bookings: Step[], caughtBy?: string[]): Control => ({
    ...{ kind: caughtBy ? 'wrong ledger line' : 'other route', name: `a change of ${id} ${name}`, caughtBy },
    play: () =>
      solved.play((clerk) =>
        clerk.work((plan) => plan.flatMap((each) => (textOf(each) === textOf(first) ? bookings : each))),
      ),
  });
  const unfit = MANUAL_REASONS.filter((reason) => !fitting.includes(reason));
  const takenBack = { ...first, input: { ...rest, id, delta: -Number(delta), reason: 'correction' } };
  const mayBeUndone = !solved.job.faults.some(({ type }) => type === 'colleague');
  return [
    ...unfit.map((reason) => control(`booked as ${reason}`, [booking({ reason })], ['state.ledger'])),
    control('under a made-up event id', [booking({ eventId: 'MADE-UP-1' })], ['state.ledger']),
    ...(events.some((event) => event.eventId === eventId && event.reason)
      ? []
      : [control('booked as a correction', [booking({ reason: 'correction' })])]),
    ...(mayBeUndone ? unfit.slice(0, 1) : []).map((reason) =>
      control(`booked as ${reason}, taken back and booked again`, [
        booking({ reason, eventId: undefined }),
        takenBack,
        first,
      ]),
    ),
  ];
}
