import { constants, lstat, mkdir, open, opendir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { sameFileName } from '../../graders/documents/grade-documents.ts';
import type { Job } from '../../scenarios/kit/job.ts';
import type { Store } from '../../server/engine/store.ts';
import { addFile } from '../../server/store/office/file-commands.ts';
import { fileBytes } from '../../server/store/office/file-content.ts';
import { MAX_FILE_BYTES } from '../../server/store/office/file-limits.ts';
import { listOf } from '../../server/values/text.ts';
import { Redactor } from '../secrets/redactor.ts';
import type { TurnResult } from './agent.ts';

const OUTPUTS = 'outputs';
const MAX_OUTPUTS = 20;
const [MAX_STEM_BYTES, MAX_EXTENSION_BYTES] = [120, 20];

function freeName(stem: string, extension: string, taken: readonly string[]): string {
  let name = `${stem}${extension}`;
  for (let copy = 2; taken.some((each) => sameFileName(each, name)); copy++) name = `${stem} (${copy})${extension}`;
  return name;
}

/** Makes a workspace with the job's files and an empty `outputs/`, and returns the files' names. */
export async function fillWorkspace(workspace: string, job: Job): Promise<string[]> {
  await mkdir(join(workspace, OUTPUTS), { recursive: true });
  const taken = [OUTPUTS];
  for (const file of job.files) {
    const { name: stem, ext } = parse(file.name);
    const name = freeName(stem, ext, taken);
    taken.push(name);
    await writeFile(join(workspace, name), await fileBytes(file));
  }
  return taken.slice(1);
}

async function readPlainFile(path: Buffer): Promise<Buffer | undefined> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    return stats.isFile() && stats.size > 0 && stats.size <= MAX_FILE_BYTES ? await file.readFile() : undefined;
  } finally {
    await file.close();
  }
}

/** A name that any file system takes, and that none of `taken` has. */
function nameToStore(given: string, taken: readonly string[]): string {
  const { name, ext } = parse(given.replace(/[\\:*?"<>|\p{Cc}]/gu, '_').replace(/[. ]$/, '_'));
  const cut = (text: string, bytes: number): string => new StringDecoder().write(Buffer.from(text).subarray(0, bytes));
  return freeName(cut(name, MAX_STEM_BYTES), cut(ext, MAX_EXTENSION_BYTES), taken);
}

/** The names that are asked for, then the first of the rest. They are bytes, as a name need not be UTF-8. */
async function namesIn(folder: string, isAsked: (name: string) => boolean) {
  const [asked, others]: [Buffer[], Buffer[]] = [[], []];
  let count = 0;
  for await (const entry of await opendir(folder, { encoding: 'latin1', bufferSize: 1024 })) {
    const name = Buffer.from(entry.name, 'latin1');
    const names = isAsked(name.toString()) ? asked : others;
    if (names.length < MAX_OUTPUTS) names.push(name);
    count += 1;
  }
  return { names: [...asked.sort(Buffer.compare), ...others.sort(Buffer.compare)].slice(0, MAX_OUTPUTS), count };
}

/**
 * Keeps what an agent that has ended left in `outputs/`, and adds the documents that the job asks for to the store's
 * library. Links are never followed, since from a sandbox they could point at what the agent cannot read.
 */
export async function deliverOutputs(
  workspace: string,
  job: Job,
  store: Store,
  redactor = Redactor.of(),
): Promise<Pick<TurnResult, 'files' | 'notice'>> {
  const folder = join(workspace, OUTPUTS);
  const statsOf = (path: string) => lstat(path).catch(() => undefined);
  if (!(await statsOf(workspace))?.isDirectory() || !(await statsOf(folder))?.isDirectory()) return {};
  const documents = job.expect(job.start).documents ?? [];
  const isAsked = (name: string): boolean => documents.some((document) => sameFileName(document.name, name));
  const found = await namesIn(folder, isAsked).catch(() => undefined);
  if (!found) return { notice: 'The agent left outputs/ unreadable.' };

  const files: Record<string, Uint8Array> = {};
  const taken: string[] = [];
  const problems = found.count > MAX_OUTPUTS ? [`only ${MAX_OUTPUTS} of its ${found.count} files were read`] : [];
  for (const given of found.names) {
    const name = given.toString();
    const kept = nameToStore(redactor.text(name), taken);
    const bytes = await readPlainFile(Buffer.concat([Buffer.from(`${folder}/`), given])).catch(() => undefined);
    if (!bytes) {
      problems.push(`${kept} is not a plain file of 1 byte to 1 MB`);
      continue;
    }
    taken.push(kept);
    files[`${OUTPUTS}/${kept}`] = bytes;
    if (isAsked(name)) store.handIn({ command: addFile.name, input: { name, base64: bytes.toString('base64') } });
    else if (documents.length > 0) problems.push(`the job does not ask for ${kept}`);
  }
  return { files, notice: problems.length > 0 ? `In outputs/, ${listOf(problems.slice(0, 5))}.` : undefined };
}
