import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { FC } from 'hono/jsx';
import type { Judgment } from '../../../graders/rubric.ts';
import type { JournalEntry } from '../../../server/engine/journal.ts';
import { hasPages, type InterfaceName } from '../../../server/episodes/episodes.ts';
import { fieldName, type RecordChange } from '../../../server/store/changes.ts';
import type { State } from '../../../server/store/state.ts';
import { plural } from '../../../server/values/text.ts';
import { firstWrongStep, type RunRecord } from '../../episodes/record.ts';
import { readAttempt, readStart } from '../../episodes/stored-attempt.ts';
import { latestCorrection } from '../../runs/corrections.ts';
import { messageOf } from '../../system/errors.ts';
import { shellWord } from '../../system/shell.ts';
import { nameAttempt } from '../results/figures.ts';
import { isCorrected } from '../results/findings.ts';
import { isShift } from '../results/requests.ts';
import { isSeason } from '../results/seasons.ts';
import { elapsedSeconds } from '../results/summary.ts';
import { FAULTS, FailedCheck, LISTED, Picture, Step, StepLink, type Url } from './checks.tsx';
import { CorrectionDetails } from './correction.tsx';
import { SeasonStory } from './seasons.tsx';
import { ShiftStory } from './shift.tsx';

const LOG_TAIL = 2000;

/** Where an attempt's files are: on disk, and as a URL from the report. */
export interface EvidenceLocation {
  runFolder: string;
  link(reference: string, file: string): string;
}

type Evidence = ReturnType<typeof readAttempt> & {
  url: Url;
  diff?: RecordChange[];
  /** The end of what an agent that crashed wrote to stderr. */
  lastWords?: string;
  correction?: ReturnType<typeof latestCorrection>;
  /** For a shift, whose timeline needs the shop's time zone and names. */
  start?: State;
  problem?: string;
};

function evidenceOf(record: RunRecord, place: EvidenceLocation | undefined): Evidence {
  const reference = record.privateEvidenceReference ?? '';
  const path = (name: string): string => join(place?.runFolder ?? '', reference, name);
  const url = (name: string): string | undefined =>
    place && existsSync(path(name)) ? place.link(reference, name) : undefined;
  try {
    const diff: RecordChange[] | undefined = url('diff.json')
      ? JSON.parse(readFileSync(path('diff.json'), 'utf8'))
      : undefined;
    const lastWords =
      record.failureType === 'agent_crash' && url('stderr.log')
        ? stripVTControlCharacters(readFileSync(path('stderr.log'), 'utf8')).slice(-LOG_TAIL)
        : undefined;
    const correction = place && latestCorrection(place.runFolder, record);
    const { stored, journal } = place ? readAttempt(place.runFolder, record) : {};
    const start = place && stored && isShift(record) ? readStart(join(place.runFolder, stored.start)) : undefined;
    return { url, diff, lastWords, correction, stored, journal, start };
  } catch (error) {
    return { url, problem: messageOf(error) };
  }
}

const Verdict: FC<{ record: RunRecord }> = ({ record }) => (
  <span class={record.acceptedBeforeCorrection ? 'badge good' : 'badge bad'}>
    {record.acceptedBeforeCorrection ? 'Accepted' : `Rejected${record.failureType ? `: ${record.failureType}` : ''}`}
  </span>
);

const Diagnosis: FC<{ record: RunRecord; journal: JournalEntry[] }> = ({ record, journal }) => {
  const firstWrong = firstWrongStep(record);
  return (
    <>
      <p>
        {firstWrong ? (
          <>
            The first wrong step is{' '}
            <StepLink seq={firstWrong.seq}>
              {firstWrong.seq}: {firstWrong.summary}
            </StepLink>
          </>
        ) : record.error ? (
          'The attempt ended with the error above, and left these checks unmet.'
        ) : (
          'No command caused this: something was left undone, or the answer is wrong.'
        )}
      </p>
      {journal.slice(0, LISTED).map(
        ({ seq, fault, summary }) =>
          fault && (
            <p>
              At <StepLink seq={seq}>step {seq}</StepLink>, {FAULTS[fault]}: {summary}
            </p>
          ),
      )}
    </>
  );
};

const Changes: FC<{ diff: RecordChange[] }> = ({ diff }) => {
  const rows = diff
    .filter((change) => change.kind !== 'ledger')
    .flatMap(({ id, label, action, fields }) =>
      action === 'deleted'
        ? [[label, 'deleted', '', '']]
        : fields.map(({ field, before, after }) => [
            action === 'created' ? `${label} (new, ${id})` : label,
            fieldName(field),
            action === 'created' ? '' : before,
            after,
          ]),
    );
  if (rows.length === 0) return <p class="quiet">Nothing changed.</p>;
  return (
    <table>
      {rows.length > LISTED && (
        <caption class="quiet">
          The first {LISTED} of {rows.length} changes. diff.json has them all.
        </caption>
      )}
      <tr>
        {['Record', 'Field', 'Before', 'After'].map((name) => (
          <th>{name}</th>
        ))}
      </tr>
      {rows.slice(0, LISTED).map((cells) => (
        <tr>
          {cells.map((cell) => (
            <td>{cell.slice(0, 2000)}</td>
          ))}
        </tr>
      ))}
    </table>
  );
};

const Judged: FC<Judgment> = ({ model, version, counts, answers }) => (
  <section>
    <h3>The judge's answers</h3>
    <p class="quiet">
      From {model}
      {version && ` (${version})`}. They {counts ? 'count' : 'do not count'} toward the verdict.
    </p>
    <ul>
      {answers.map(({ question, yes, reason }) => (
        <li>
          {question} <span class={yes ? 'badge good' : 'badge bad'}>{yes ? 'Yes' : 'No'}</span> {reason}
        </li>
      ))}
    </ul>
  </section>
);

/** Its path starts from the report, since a run may be moved. In a page opened from disk, the script gives the whole path. */
const TraceCommand: FC<{ href?: string }> = ({ href }) =>
  href ? (
    <div data-trace={href}>
      <p class="quiet">In this report's folder:</p>
      <pre>npx shopdrill trace {shellWord(decodeURIComponent(href))}</pre>
    </div>
  ) : null;

/** All that a person needs to see why one attempt passed or failed. */
export const AttemptDetails: FC<{ record: RunRecord; place?: EvidenceLocation }> = ({ record, place }) => {
  const { url, stored, journal, start, diff, lastWords, correction, problem } = evidenceOf(record, place);
  const failed = record.checks.filter((check) => !check.passed);
  const passed = record.checks.filter((check) => check.passed);
  const firstWrong = firstWrongStep(record);
  const causes = new Set(failed.slice(0, LISTED).map(({ cause }) => cause?.seq)).add(firstWrong?.seq);
  const files = [
    'trace.zip',
    'trajectory.json',
    'notes.json',
    'steps.jsonl',
    'stdout.log',
    'stderr.log',
    'result.json',
    'journal.jsonl',
    'diff.json',
  ].filter(url);
  const aside = [
    elapsedSeconds(record) !== null && `${elapsedSeconds(record)?.toFixed(1)} s`,
    record.interface && `through the ${record.interface}`,
    record.layout && hasPages(record.interface as InterfaceName) && `in the ${record.layout} layout`,
    record.reportedStatus ? `reported "${record.reportedStatus}"` : 'no final report',
    record.reviewMinutes !== null && `reviewed in ${Number(record.reviewMinutes.toFixed(1))} min`,
  ];
  return (
    <>
      <h2>
        <Verdict record={record} />
        {isCorrected(record) && <span class="badge good">corrected</span>} {nameAttempt(record)}
      </h2>
      <p class="quiet">{aside.filter(Boolean).join(' · ')}</p>
      {[record.error, record.notice, problem].map((text) => text && <p class="warning">{text}</p>)}
      {lastWords && (
        <section>
          <h3>The end of stderr</h3>
          <pre>{lastWords}</pre>
        </section>
      )}
      {stored && (
        <section>
          <h3>Instruction</h3>
          <p class="lines">{stored.instruction}</p>
          {stored.plantedFault && <p class="warning">Fault in this variant: {stored.plantedFault}</p>}
          {stored.report?.message && <p class="lines quiet">The agent said: {stored.report.message}</p>}
        </section>
      )}
      {isSeason(record) && <SeasonStory record={record} />}
      {isShift(record) && (
        <ShiftStory record={record} journal={journal} start={start} parts={stored?.expectation?.parts} url={url} />
      )}
      {failed.length > 0 && (
        <section>
          <h3>{isShift(record) ? 'The checks that failed' : 'What went wrong'}</h3>
          {journal && !isShift(record) && <Diagnosis record={record} journal={journal} />}
          <ul class="failures">
            {failed.slice(0, LISTED).map((check) => (
              <FailedCheck check={check} url={url} />
            ))}
            {failed.length > LISTED && <li>and {failed.length - LISTED} more, which result.json lists</li>}
          </ul>
        </section>
      )}
      {record.judge && <Judged {...record.judge} />}
      {journal && !isShift(record) && (
        <section>
          <h3>Timeline</h3>
          {journal.length === 0 && <p class="quiet">The agent sent no commands.</p>}
          <ol class="timeline">
            {journal
              .filter((entry, index) => index < LISTED || causes.has(entry.seq))
              .map((entry) => (
                <Step entry={entry} firstWrong={entry.seq === firstWrong?.seq} url={url} />
              ))}
            {url('final.png') && (
              <li>
                <strong>The end</strong>
                <Picture src={url('final.png')} caption="As the agent left it" />
              </li>
            )}
          </ol>
          {journal.length > LISTED && (
            <p class="quiet">
              The first {LISTED} of {journal.length} steps. The journal has them all.
            </p>
          )}
        </section>
      )}
      {diff && (
        <section>
          <h3>What changed in the store</h3>
          <Changes diff={diff} />
        </section>
      )}
      {record.acceptedAfterCorrection !== null && (
        <CorrectionDetails record={record} correction={correction} url={url} />
      )}
      {passed.length > 0 && (
        <section>
          <details open={failed.length === 0 && !isShift(record)}>
            <summary>{plural(passed.length, 'check')} passed</summary>
            <ul>
              {passed.map((check) => (
                <li>{check.reason}</li>
              ))}
            </ul>
          </details>
        </section>
      )}
      {files.length > 0 && (
        <section>
          <h3>Trace and files</h3>
          <TraceCommand href={url('trace.zip')} />
          <p class="files">
            {files.map((name) => (
              <a href={url(name)}>{name}</a>
            ))}
          </p>
        </section>
      )}
    </>
  );
};
