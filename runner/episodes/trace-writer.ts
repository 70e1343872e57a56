import type { Check } from '../../graders/check.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { describePatch } from '../../server/store/changes.ts';
import { labelOf } from '../../server/store/labels.ts';
import type { State } from '../../server/store/state.ts';
import { shorten } from '../../server/values/text.ts';
import { asJsonLines } from '../system/files.ts';
import type { GradedJob } from './conclude.ts';
import { firstWrongStep, type RunRecord } from './record.ts';

/** The version of Playwright's trace format that these events follow. The viewer also reads older ones. */
const TRACE_VERSION = 10;

/** The journal has the rest. */
const MAX_DETAIL = 10_000;

interface Group {
  title: string;
  /** Shown in the viewer's Call tab. */
  details?: Record<string, unknown>;
  /** Marks the group red, and lists it under Errors. */
  error?: string;
  /** The viewer shows a picture only if it is a `file` in the trace. */
  attachments?: { name: string; contentType: string; file: string }[];
  children?: Group[];
}

const asError = (message: string): Error => ({ name: 'Error', message });

const explain = ({ reason, expected, actual, cause, pictures }: Check): string =>
  [
    reason,
    expected !== undefined && `Expected: ${expected}\nActual:   ${actual}`,
    cause && `Cause:    Store #${cause.seq}, ${cause.summary}`,
    pictures && 'The pictures are under Attachments.',
  ]
    .filter(Boolean)
    .join('\n');

/**
 * The store's side of an attempt, as named groups in a trace file of its own, which the viewer merges by time with the
 * browser's. They are the events that `tracing.group` writes, but need no live context: they survive an agent that closes
 * its browser, never swallow the agent's actions, and can carry errors and pictures.
 */
export class TraceWriter {
  readonly #events: object[] = [];
  readonly #pictures: Record<string, Uint8Array> = {};
  /** The event that ends each command's group, which the verdict may yet mark. */
  readonly #commandEnds = new Map<number, object>();
  /** When each command arrived, by the clock that Playwright's traces use. */
  readonly commandTimes = new Map<number, number>();

  constructor(title: string) {
    const clock = { wallTime: Date.now(), monotonicTime: performance.now() };
    const source = {
      origin: 'library',
      browserName: 'chromium',
      platform: process.platform,
      sdkLanguage: 'javascript',
    };
    this.#events.push({ version: TRACE_VERSION, type: 'context-options', title, options: {}, ...source, ...clock });
  }

  /** Begins with the instruction, and any fault that lies in the store from the start. */
  static of({ scenario, variant, seed, assignment: { instruction }, plantedFault }: GradedJob): TraceWriter {
    const traceWriter = new TraceWriter(`${scenario.id} · ${variant} · seed ${seed}`);
    traceWriter.#add({ title: `Instruction: ${instruction.replace(/\s+/g, ' ')}`, details: { instruction } });
    if (plantedFault) traceWriter.#add({ title: `Fault: ${plantedFault}` });
    return traceWriter;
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
      this.#add({ title: `Fault: ${labelOf(state, actor)} got in first (#${seq}). ${summary}`, details });
    else if (actorType !== 'agent') this.#add({ title: `${labelOf(state, actor)} (#${seq}): ${summary}`, details });
    else this.#commandEnds.set(seq, this.#add({ title: `Store #${seq} ${command}${status}: ${summary}`, details }));
    if (fault === 'lost_reply')
      this.#add({ title: `Fault: the reply to #${seq} was lost (504), though the change was made` });
  }

  verdict(record: RunRecord, pictures: ReadonlyMap<string, Buffer>): void {
    const fileOf = (name: string): string => `resources/verdict-${name}`;
    for (const [name, png] of pictures) this.#pictures[fileOf(name)] = png;
    const attach = (name: string) => ({ name, contentType: 'image/png', file: fileOf(name) });
    const firstWrong = this.#commandEnds.get(firstWrongStep(record)?.seq ?? 0);
    if (firstWrong) Object.assign(firstWrong, { error: asError('This is the first wrong step.') });
    const child = (check: Check): Group => ({
      title: `${check.passed ? 'Passed' : 'Failed'} ${check.group}: ${check.reason}`,
      details: {
        check: check.id,
        expected: check.expected,
        actual: check.actual,
        cause: check.cause ? `#${check.cause.seq} ${check.cause.summary}` : undefined,
      },
      ...(!check.passed && { error: explain(check), attachments: Object.values(check.pictures ?? {}).map(attach) }),
    });
    this.#add({
      title: record.acceptedBeforeCorrection ? 'Verdict: accepted' : `Verdict: rejected (${record.failureType})`,
      error: record.error ?? undefined,
      children: record.checks.toSorted((a, b) => Number(a.passed) - Number(b.passed)).map(child),
    });
  }

  /** By their names in the trace. */
  toFiles(): Record<string, Uint8Array> {
    return { ...this.#pictures, 'store.trace': Buffer.from(asJsonLines(this.#events)) };
  }

  /** Returns the event that ends the group. */
  #add({ title, details = {}, error, attachments, children = [] }: Group, parentId?: string): object {
    const callId = `story@${this.#events.length}`;
    // The viewer reads {braces} in a title as the name of a parameter.
    const plainTitle = title.replaceAll('{', '(').replaceAll('}', ')');
    this.#events.push({
      type: 'before',
      callId,
      parentId,
      startTime: performance.now(),
      title: plainTitle,
      class: 'Tracing',
      method: 'tracingGroup',
      params: details,
    });
    for (const each of children) this.#add(each, callId);
    const end = { type: 'after', callId, endTime: performance.now(), error: error && asError(error), attachments };
    this.#events.push(end);
    return end;
  }
}
