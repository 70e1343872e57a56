import { plural } from '../../server/values/text.ts';
import { type AttemptKey, keyOf, type RunRecord, whyRejected } from '../episodes/record.ts';
import { nameAttempt } from '../reports/results/figures.ts';
import { elapsedSeconds } from '../reports/results/summary.ts';
import { oneLine, paintErrors as paint } from './terminal.ts';

const BAR = 24;

/** On stderr: a line for each finished attempt and, in a terminal, a live bar with what is running. */
export class Progress {
  readonly #running = new Map<string, string>();
  #total = 0;
  #done = 0;

  /** A sign-off may stop early. */
  constructor(readonly mayStopEarly = false) {}

  begin(total: number): void {
    this.#total = total;
    this.#show(`Running ${this.mayStopEarly ? 'up to ' : ''}${plural(total, 'attempt')}`);
  }

  start(attempt: AttemptKey): void {
    this.#running.set(keyOf(attempt), nameAttempt(attempt));
    this.#show();
  }

  finish(record: RunRecord): void {
    this.#running.delete(keyOf(record));
    this.#done += 1;
    const count = `${String(this.#done).padStart(String(this.#total).length)}/${this.#total}`;
    const verdict = record.acceptedBeforeCorrection ? paint.green('accepted') : paint.red('rejected');
    const notes = [!record.acceptedBeforeCorrection && `${record.failureType}: ${whyRejected(record)}`, record.notice];
    const indent = `\n${' '.repeat(count.length + 10)}`;
    const details = notes.map((note) => (note ? indent + paint.dim(oneLine(note, 240)) : '')).join('');
    this.#show(
      `${paint.dim(count)} ${verdict} ${oneLine(nameAttempt(record), 200)} ${paint.dim(`${elapsedSeconds(record)?.toFixed(1)} s`)}${details}`,
    );
  }

  notice(text: string): void {
    this.#show(oneLine(text, 1000));
  }

  #show(line?: string): void {
    const { stderr } = process;
    if (stderr.isTTY) stderr.write('\r\x1b[K');
    if (line) stderr.write(`${line}\n`);
    if (!stderr.isTTY || this.#running.size === 0) return;
    const filled = Math.round((this.#done / this.#total) * BAR);
    const bar = paint.green('━'.repeat(filled)) + paint.dim('─'.repeat(BAR - filled));
    stderr.write(`${bar} ${oneLine([...this.#running.values()].join(', '), Math.max(10, stderr.columns - BAR - 2))}`);
  }
}
