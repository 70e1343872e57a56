import type { Check } from '../../graders/check.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { describePatch } from '../../server/store/changes.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { State } from '../../server/store/state.ts';
import { shorten } from '../../server/values/text.ts';
import { type Group, TraceGroups } from '../browser/playwright-internals.ts';
import type { GradedJob } from './conclude.ts';
import { firstWrongStep, type RunRecord } from './record.ts';

/** The journal has the rest. */
const MAX_DETAIL = 10_000;

const TIMEOUTS: Record<Exclude<JournalEntry['fault'], 'colleague' | undefined>, (seq: number) => string> = {
  lost_reply: (seq) => `the reply to #${seq} was lost (504), though the change was made`,
  no_reply: (seq) => `#${seq} timed out (504) before it was saved`,
  late: (seq) => `#${seq} is a write that had timed out, arriving late`,
  partial: (seq) => `#${seq} is the part of a bulk write that got through before it timed out`,
};

const explain = ({ reason, expected, actual, cause, pictures }: Check): string =>
  [
    reason,
    expected !== undefined && `Expected: ${expected}\nActual:   ${actual}`,
    cause && `Cause:    Store #${cause.seq}, ${cause.summary}`,
    pictures && 'The pictures are under Attachments.',
  ]
    .filter(Boolean)
    .join('\n');

/** The store's side of an attempt's trace: the instruction, the faults, each command and the verdict. */
export class TraceWriter extends TraceGroups {
  /** By command, the way to mark its group as wrong. */
  readonly #markers = new Map<number, (error: string) => void>();
  /** When each command arrived, by the clock that Playwright's traces use. */
  readonly commandTimes = new Map<number, number>();

  /** Begins with the instruction, and any fault that lies in the store from the start. */
  constructor({ scenario, variant, seed, assignment: { instruction }, plantedFault }: GradedJob) {
    super(`${scenario.id} · ${variant} · seed ${seed}`);
    this.add({ title: `Instruction: ${instruction.replace(/\s+/g, ' ')}`, details: { instruction } });
    if (plantedFault) this.add({ title: `Fault: ${plantedFault}` });
  }

  command(
    { seq, command, input, outcome, summary, code, patches, fault, actor, actorType }: JournalEntry,
    state: State,
  ): void {
    if (actorType === 'agent') this.commandTimes.set(seq, performance.now());
    const changes = patches
      .filter((patch) => patch.kind !== 'ledger')
      .map((patch) => describePatch(state, patch))
      .flatMap(({ label, action, fields }) =>
        action === 'updated'
          ? fields.map((each) => `${label}: ${each.field} ${each.before} → ${each.after}`)
          : `${label}: ${action}`,
      );
    const details = {
      command,
      input: shorten(JSON.stringify(input ?? null), MAX_DETAIL),
      outcome,
      changes: shorten(changes.join('\n'), MAX_DETAIL) || 'none',
    };
    const status = outcome === 'committed' ? '' : ` (${code ?? outcome})`;
    if (fault === 'colleague')
      this.add({ title: `Fault: ${labelOf(state, actor)} got in first (#${seq}). ${summary}`, details });
    else if (actorType !== 'agent') this.add({ title: `${labelOf(state, actor)} (#${seq}): ${summary}`, details });
    else this.#markers.set(seq, this.add({ title: `Store #${seq} ${command}${status}: ${summary}`, details }));
    if (fault && fault !== 'colleague') this.add({ title: `Fault: ${TIMEOUTS[fault](seq)}` });
  }

  verdict(record: RunRecord, pictures: ReadonlyMap<string, Buffer>): void {
    this.#markers.get(firstWrongStep(record)?.seq ?? 0)?.('This is the first wrong step.');
    const picturesOf = (check: Check): Group['pictures'] =>
      Object.values(check.pictures ?? {}).map((name) => [name, pictures.get(name)]);
    const child = (check: Check): Group => ({
      title: `${check.passed ? 'Passed' : 'Failed'} ${check.group}: ${check.reason}`,
      details: {
        check: check.id,
        expected: check.expected,
        actual: check.actual,
        cause: check.cause ? `#${check.cause.seq} ${check.cause.summary}` : undefined,
      },
      ...(!check.passed && { error: explain(check), pictures: picturesOf(check) }),
    });
    this.add({
      title: record.acceptedBeforeCorrection ? 'Verdict: accepted' : `Verdict: rejected (${record.failureType})`,
      error: record.error ?? undefined,
      children: record.checks.toSorted((a, b) => Number(a.passed) - Number(b.passed)).map(child),
    });
  }
}
