// What `open --out`, `serve --out` and the library's `out` write: attempts' folders as in a run, with no plan around them.

import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { compareText, plural } from '../../server/values/text.ts';
import { keyOf, type RunRecord, runRecord, upgradeRecord } from '../episodes/record.ts';
import { readEvidence } from '../episodes/stored-attempt.ts';
import { firstLine, UsageError } from '../system/errors.ts';
import { isRun, openRun, type StoredRun } from './stored-run.ts';

export interface StoredAttempts {
  /** What the records' `privateEvidenceReference` is relative to. */
  folder: string;
  records: RunRecord[];
  notices: string[];
  /** Only where they are a whole run. */
  run?: StoredRun;
}

const nearestThatExists = (path: string): string => (existsSync(path) ? path : nearestThatExists(dirname(path)));

/** Evidence is written when the work is over, so a folder that cannot take it is refused before the work begins. */
export function prepareEvidenceFolder(out: string): void {
  if (out === '') throw new UsageError('Name a folder for the evidence.');
  try {
    for (const folder of [join(out, 'attempts'), join(out, 'starts')]) {
      // Tried first, since permissions do not tell all, and a recursive mkdir never returns on some file systems.
      rmdirSync(mkdtempSync(join(nearestThatExists(resolve(folder)), '.shopdrill-')));
      mkdirSync(folder, { recursive: true });
    }
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code ?? firstLine(error);
    throw new UsageError(`Cannot write evidence to ${out} (${why}). Choose another folder.`);
  }
}

const recordIn = (folder: string): RunRecord | undefined =>
  readEvidence(join(folder, 'result.json'), (text) => {
    const { data } = runRecord.safeParse(JSON.parse(text));
    if (!data) throw new Error('It is not a run record.');
    return upgradeRecord(data);
  });

function openEpisodes(folder: string): StoredAttempts {
  const names = readdirSync(join(folder, 'attempts'), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
  const finished = names.flatMap((name) => {
    const record = recordIn(join(folder, 'attempts', name));
    return record ? { ...record, privateEvidenceReference: `attempts/${name}` } : [];
  });
  if (finished.length === 0) throw new UsageError(`${folder} holds no run.json, and no finished episode.`);
  // Each episode calls itself the first at its job.
  const repeats = new Map<string, number>();
  const records = finished
    .sort((a, b) => compareText(a.finishedVerificationAt ?? '', b.finishedVerificationAt ?? ''))
    .map((record) => {
      const repeat = (repeats.get(keyOf(record)) ?? 0) + 1;
      repeats.set(keyOf(record), repeat);
      return { ...record, repeat };
    });
  const unfinished = names.length - records.length;
  const notices = unfinished > 0 ? [`Left out: ${plural(unfinished, 'folder')} in attempts/ with no result.json.`] : [];
  return { folder, records, notices };
}

/** A run, a folder of episodes' evidence, or the folder of one attempt in either. */
export function openAttempts(path: string, running = false): StoredAttempts {
  const isFolder = (each: string): boolean => existsSync(each) && statSync(each).isDirectory();
  if (!isRun(path)) {
    if (isFolder(join(path, 'attempts'))) return openEpisodes(path);
    const record = recordIn(path);
    const up = record?.privateEvidenceReference?.split('/').map(() => '..');
    if (record && up) {
      const folder = join(path, ...up);
      const reference = relative(folder, path).replaceAll(sep, '/');
      const latest =
        isRun(folder) && openRun(folder).history.findLast((each) => each.privateEvidenceReference === reference);
      return { folder, records: [latest || { ...record, privateEvidenceReference: reference }], notices: [] };
    }
  }
  const run = openRun(path, running);
  return { folder: path, records: run.records, notices: run.notices, run };
}
