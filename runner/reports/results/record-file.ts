import { z } from 'zod';
import { checkSchema } from '../../../graders/check.ts';
import { tally } from '../../../graders/requests/tally.ts';
import { judgment } from '../../../graders/rubric.ts';
import { REPORT_STATUSES, usage } from '../../../server/episodes/report.ts';
import { decimalMarkOf } from '../../../server/store/sheets/numbers.ts';
import { type DecimalMark, plainDecimal } from '../../../server/values/decimal.ts';
import { groupBy } from '../../../server/values/groups.ts';
import { fold, listOf, plural, unique, withFewMarks } from '../../../server/values/text.ts';
import { Mistyped, withoutDollars } from '../../../server/values/typed.ts';
import {
  FAILURE_TYPES,
  FORMAT_VERSION,
  isOutsideFault,
  keyOf,
  type RunRecord,
  rewardFor,
  runRecord,
} from '../../episodes/record.ts';
import { readTextFile } from '../../input/text-file.ts';
import { UsageError } from '../../system/errors.ts';
import { plainName, type RawRow, rowsIn } from './record-rows.ts';

const MAX_MEGABYTES = 256;

/** Other names for a record's fields. */
const ALIASES: Partial<Record<keyof RunRecord, string[]>> = {
  caseId: ['case', 'scenario'],
  acceptedBeforeCorrection: ['accepted'],
  configuration: ['config'],
  laborUSD: ['labourusd'],
};

const FIGURES = [
  'checksPassedShare',
  'lossUSD',
  'reviewMinutes',
  'correctionMinutes',
  'inferenceUSD',
  'estimatedUSD',
  'judgeUSD',
  'toolUSD',
  'hostingAllocatedUSD',
  'laborUSD',
] satisfies (keyof RunRecord)[];

/** These can be below 0. */
const SIGNED_FIGURES = ['profitUSD', 'tradingScore'] satisfies (keyof RunRecord)[];

const KNOWN = new Set([...Object.keys(runRecord.shape).map(plainName), ...Object.values(ALIASES).flat()]);

/** What a person or a program writes for a value that is unknown. */
const UNKNOWN = /^(|null|n\/?a|#n\/a|nan|none|unknown|-)$/i;

/** Any word can be a name, so there only a CSV's usual marks for an empty cell count. */
const NO_NAME = { csv: /^(|NA|#?N\/A|n\/a|NaN|NULL)$/, json: /^$/ };

const isBlank = (value: unknown, blank: RegExp): boolean =>
  value === undefined || value === null || (typeof value === 'string' && blank.test(value.trim()));

const readText = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : withFewMarks(String(value).trim()).normalize();

function readFlag(value: unknown): boolean {
  if (/^(true|t|yes|y|1(\.0+)?|pass(ed)?|accepted)$/i.test(readText(value))) return true;
  if (/^(false|f|no|n|0(\.0+)?|fail(ed)?|rejected)$/i.test(readText(value))) return false;
  throw new Mistyped('Use true or false.');
}

/**
 * `commaDecimals` is for a file separated by semicolons, where a point may group thousands. `decimalMark` is the one
 * that the file's other figures use.
 */
function readNumber(
  value: unknown,
  commaDecimals = false,
  decimalMark?: DecimalMark,
  help = 'Use a number of 0 or more, such as 1.25.',
): number {
  const text = withoutDollars(readText(value)).replace(/(?<=\d)\s(?=\d{3})/g, '');
  const [, whole, mark, part] = /^([1-9]\d{0,2})([.,])(\d{3})$/.exec(text) ?? [];
  if (mark && decimalMark && typeof value === 'string')
    return Number(`${whole}${mark === decimalMark ? '.' : ''}${part}`);
  if (mark === ',' || (mark && commaDecimals)) {
    throw new Mistyped(
      `Its "${mark}" could mark decimals or thousands. Write ${whole}${mark}${part}0 or ${whole}${part}.`,
    );
  }
  // Of two marks, the last is the decimal one.
  const lastMark = /\d([.,])\d+$/.exec(text)?.[1] as DecimalMark | undefined;
  const plain = (lastMark && plainDecimal(text, lastMark, { padded: true })) ?? text;
  if (!/^\+?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) || !Number.isFinite(Number(plain))) {
    throw new Mistyped(help);
  }
  return Number(plain);
}

function readSigned(value: unknown, commaDecimals?: boolean, decimalMark?: DecimalMark): number {
  if (typeof value === 'number') return value;
  const text = readText(value);
  const size = readNumber(text.replace(/^[-−]/, ''), commaDecimals, decimalMark, 'Use a number, such as -1.25.');
  return /^[-−]/.test(text) ? 0 - size : size;
}

function readWhole(value: unknown): number {
  if (!Number.isSafeInteger(readNumber(value))) throw new Mistyped('Use a whole number.');
  return readNumber(value);
}

/** Another tool may mean something else by the word, so a value that cannot be ours is left out, not refused. */
function readProgress(value: unknown, accepted: boolean, isScored: boolean): number | null {
  const share = Number(readText(value).replace(',', '.'));
  if (isScored) return share >= 0 && share <= 1 ? share : null;
  return (accepted ? share === 1 : share >= 0 && share < 1) ? share : null;
}

/** A time without a zone is taken as UTC. Only the time between two of them is ever used. */
function readInstant(value: unknown): string {
  const [, date, time, zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i.exec(readText(value)) ?? [];
  const moment = new Date(`${date}T${time}${zone}`);
  if (Number.isNaN(moment.getTime())) throw new Mistyped('Write it as 2027-03-04T09:00:00Z.');
  return moment.toISOString();
}

function recordFrom({ where, format, fields, commaDecimals }: RawRow, decimalMark?: DecimalMark): RunRecord {
  const field = <T>(name: keyof RunRecord, read: (value: unknown) => T, blank = UNKNOWN): T | null => {
    const value = [plainName(name), ...(ALIASES[name] ?? [])]
      .map((each) => fields.get(each))
      .find((each) => !isBlank(each, blank));
    try {
      return value === undefined ? null : read(value);
    } catch (error) {
      throw error instanceof Mistyped
        ? new UsageError(`${where}: ${name} is "${readText(value).slice(0, 60)}". ${error.message}`)
        : error;
    }
  };
  const named = (name: keyof RunRecord): string | null => field(name, readText, NO_NAME[format]);
  // Detail in a shape of someone else's is left out; no figure needs it.
  const detail = <T>(name: keyof RunRecord, schema: z.ZodType<T>): T | null =>
    field(name, (value) => schema.safeParse(value).data ?? null);
  const all = <K extends keyof RunRecord, T>(names: K[], read: (value: unknown) => T) =>
    Object.fromEntries(names.map((name) => [name, field(name, read)])) as Record<K, T | null>;

  const passes = all(['outputPass', 'statePass', 'authorizationPass', 'visualPass'], readFlag);
  const failureType = field('failureType', readText);
  const anyFailed = FAILURE_TYPES.some((each) => each === failureType) || Object.values(passes).includes(false);
  const byChecks = anyFailed ? false : passes.outputPass && passes.statePass && passes.authorizationPass;
  const accepted = field('acceptedBeforeCorrection', readFlag) ?? field('reward', readFlag) ?? byChecks;
  if (accepted === null) {
    throw new UsageError(
      `${where} does not say whether the attempt was accepted. Give acceptedBeforeCorrection, reward, or outputPass, statePass and authorizationPass.`,
    );
  }
  if (accepted && Object.values(passes).includes(false))
    throw new UsageError(`${where} says that the attempt was accepted, and also that it failed a check.`);
  const times = all(['startedAt', 'finishedVerificationAt'], readInstant);
  if (times.startedAt && (times.finishedVerificationAt ?? times.startedAt) < times.startedAt)
    throw new UsageError(`${where}: finishedVerificationAt is before startedAt.`);
  const signed = all(SIGNED_FIGURES, (value) => readSigned(value, commaDecimals, decimalMark));
  const reward = rewardFor(accepted, failureType);
  return {
    formatVersion: FORMAT_VERSION,
    caseId: named('caseId') ?? where,
    variant: named('variant') ?? 'unspecified',
    configuration: named('configuration') ?? named('modelVersion') ?? 'default',
    ...all(['seed', 'repeat'], readWhole),
    ...all(['interface', 'layout', 'split', 'modelVersion', 'privateEvidenceReference', 'error', 'notice'], readText),
    toolVersions: detail('toolVersions', z.record(z.string(), z.string())),
    ...times,
    ...passes,
    acceptedBeforeCorrection: accepted,
    acceptedAfterCorrection: field('acceptedAfterCorrection', readFlag),
    reward,
    progress:
      reward === null
        ? null
        : field('progress', (value) => readProgress(value, accepted, signed.tradingScore !== null)),
    requests: detail('requests', tally.shape.requests),
    strays: detail('strays', tally.shape.strays),
    questions: detail('questions', tally.shape.questions),
    ...signed,
    trading: detail('trading', runRecord.shape.trading),
    checks: detail('checks', z.array(checkSchema)) ?? [],
    checksLeftOut: detail('checksLeftOut', runRecord.shape.checksLeftOut),
    failureType: accepted ? null : failureType,
    providerClaim: detail('providerClaim', runRecord.shape.providerClaim),
    reportedStatus: detail('reportedStatus', z.enum(REPORT_STATUSES)),
    usage: detail('usage', usage),
    steps: detail('steps', z.coerce.number().int().nonnegative()),
    judge: detail('judge', judgment),
    ...all(FIGURES, (value) => readNumber(value, commaDecimals, decimalMark)),
  };
}

/** Names that differ only in case or punctuation are kept apart, but may well be typing slips. */
function lookAlikes(records: readonly RunRecord[]): string[] {
  return (['configuration', 'caseId', 'variant'] as const).flatMap((field) => {
    const names = unique(records.map((record) => record[field]));
    const groups = groupBy(names, (name) => fold(withFewMarks(name).normalize('NFKC')).replace(/[^\p{L}\d]/gu, ''));
    const alike = [...groups.values()].filter((group) => group.length > 1).slice(0, 5);
    return alike.map(
      (group) =>
        `The ${field} values ${listOf(group.map((name) => JSON.stringify(name)))} look alike, and are counted apart.`,
    );
  });
}

/** Run records made anywhere, with whatever fields they have. What they lack is unknown. */
export function readRecordFile(path: string): { records: RunRecord[]; notices: string[]; caseless: boolean } {
  const text = readTextFile(path, MAX_MEGABYTES);
  try {
    const rows = rowsIn(text, (name) => KNOWN.has(name));
    if (rows.length === 0) throw new UsageError('it holds no records.');
    const figures = rows.flatMap(({ fields }) =>
      [...FIGURES, ...SIGNED_FIGURES].map((name) => fields.get(plainName(name))),
    );
    const decimalMark = decimalMarkOf(figures.filter((each) => typeof each === 'string'));
    const all = rows.map((row) => recordFrom(row, decimalMark));
    const caseless = rows.filter(({ where }, index) => all[index]?.caseId === where);
    if (caseless[0] && caseless.length < all.length)
      throw new UsageError(`${caseless[0].where} has no caseId, though other records have one.`);
    // Without a repeat number, lines that look alike are separate attempts.
    const attemptOf = (record: RunRecord): string => JSON.stringify([keyOf(record), record.interface]);
    const latest = new Map(all.map((record) => [attemptOf(record), record]));
    // A try that its provider never answered does not know the model, and still gives way to the next.
    const numbered = all.filter(
      (record) => record.repeat !== null && (!isOutsideFault(record) || latest.get(attemptOf(record)) === record),
    );
    const records = [
      ...new Map(numbered.map((record) => [JSON.stringify([attemptOf(record), record.modelVersion]), record])).values(),
      ...all.filter((record) => record.repeat === null),
    ];
    const notices = [
      ...lookAlikes(records),
      ...(caseless.length > 0 ? ['The records have no caseId, so each counts as a case of its own.'] : []),
      ...(records.length < all.length
        ? [`${plural(all.length - records.length, 'record')} gave way to a later one for the same attempt.`]
        : []),
    ];
    return { records, notices, caseless: caseless.length > 0 };
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}
