import { join } from 'node:path';
import type { GradingCase } from '../../graders/case.ts';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { patchesBetween } from '../../server/engine/transaction.ts';
import { describePatch } from '../../server/store/changes.ts';
import { listOf, shorten } from '../../server/values/text.ts';
import { framesAt, traceZip } from '../browser/playwright-internals.ts';
import type { Recording } from '../browser/session.ts';
import { Redactor } from '../secrets/redactor.ts';
import { firstLine, messageOf } from '../system/errors.ts';
import { asJson, asJsonLines, type Content, writeWhole } from '../system/files.ts';
import type { Conclusion } from './conclude.ts';
import { type RunRecord, withNotice } from './record.ts';
import { gradingFields, type StoredCase, storeStart } from './stored-case.ts';
import type { TraceWriter } from './trace-writer.ts';

export interface EvidenceFolder {
  runFolder: string;
  /** The attempt's folder, relative to the run. */
  reference: string;
}

export interface Evidence extends EvidenceFolder {
  traceWriter?: TraceWriter;
  /** None if the attempt had no browser. */
  recording?: Recording;
  logs?: Record<string, string>;
  files?: Record<string, Uint8Array>;
}

const LISTED = 5;

/** One at a time, since a journal may be longer than a string can be. */
function* linesOf(journal: readonly JournalEntry[], redactor: Redactor): Iterable<string> {
  for (const entry of journal) yield asJsonLines([redactor.data(entry)]);
}

/** Writes each file by itself. One that is lost changes no verdict, and the record that is returned names it. */
export async function saveEvidence(
  { job, episode, redactor = Redactor.of() }: Conclusion,
  { runFolder, reference, traceWriter, recording, logs = {}, files = {} }: Evidence,
  record: RunRecord,
  { pictures, graded }: { pictures: ReadonlyMap<string, Buffer>; graded?: GradingCase },
): Promise<RunRecord> {
  const { start, state } = episode.store;
  // What was graded goes on to the end of a shift that the agent left early.
  const { journal } = graded ?? episode.store;
  const lost: string[] = [];
  const save = async (name: string, make: () => Content | Promise<Content>): Promise<void> => {
    try {
      writeWhole(join(runFolder, reference, name), await make());
    } catch (error) {
      const why = (error as NodeJS.ErrnoException).code ?? firstLine(redactor.text(messageOf(error)));
      lost.push(`${shorten(redactor.text(name), 80)} (${shorten(String(why), 80)})`);
    }
  };
  const withLosses = (): RunRecord => {
    const named = lost.length > LISTED ? [...lost.slice(0, LISTED), `${lost.length - LISTED} more`] : lost;
    return lost.length > 0 ? withNotice(record, `The evidence lacks ${listOf(named)}.`) : record;
  };

  await save('journal.jsonl', () => linesOf(journal, redactor));
  await save('diff.json', () =>
    asJson(redactor.data(patchesBetween(start, state).map((patch) => describePatch(state, patch)))),
  );
  if (graded)
    await save('case.json', async () => {
      const stored: StoredCase = {
        ...job.assignment,
        start: await storeStart(runFolder, start),
        plantedFault: job.plantedFault,
        ...gradingFields(graded),
        report: graded.report && {
          ...graded.report,
          message: graded.report.message && redactor.text(graded.report.message),
        },
      };
      return asJson(redactor.data(stored));
    });
  for (const [name, png] of pictures) await save(name, () => png);
  for (const [name, text] of Object.entries(logs)) if (text) await save(name, () => redactor.text(text));
  for (const [name, bytes] of Object.entries(files)) await save(name, () => redactor.bytes(bytes));

  const { screenshot, traceFiles = {}, traceLost } = recording ?? {};
  if (screenshot) await save('final.png', () => screenshot);
  else if (recording) lost.push('final.png (the browser gave no last screenshot)');
  if (traceLost) lost.push("some or all of the browser's trace");
  if (traceWriter) {
    let frames = new Map<number, Uint8Array>();
    await save('trace.zip', () => {
      frames = framesAt(traceFiles, traceWriter.commandTimes);
      traceWriter.verdict(record, pictures);
      return traceZip({ ...traceFiles, ...traceWriter.toFiles() }, redactor);
    });
    for (const [seq, jpeg] of frames) await save(`steps/${seq}.jpeg`, () => jpeg);
  }
  await save('result.json', () => asJson(withLosses()));
  return withLosses();
}
