import type { FC } from 'hono/jsx';
import type { RunRecord } from '../../episodes/record.ts';
import type { Correction } from '../../runs/corrections.ts';
import { FailedCheck, LISTED, Step, type Url } from './checks.tsx';

interface Props {
  record: RunRecord;
  /** Missing for a bare record. */
  correction?: Correction & { folder: string };
  url: Url;
}

/** What a person did to a rejected attempt, and what came of it. */
export const CorrectionDetails: FC<Props> = ({ record, correction, url }) => {
  const { acceptedAfterCorrection: accepted, correctionMinutes: minutes } = record;
  const { checks = [], journal = [], report, folder } = correction ?? {};
  const own: Url = (name) => url(`${folder}/${name}`);
  const answers = Object.entries(report?.answer ?? {}).filter(([, value]) => value !== '');
  return (
    <section>
      <h3>Correction</h3>
      <p>
        <span class={accepted ? 'badge good' : 'badge bad'}>{accepted ? 'Accepted' : 'Still rejected'}</span>
        after {minutes === null ? '' : `${Number(minutes.toFixed(1))} min of `}correction by a person.
      </p>
      {report?.message && <p class="lines quiet">They said: {report.message}</p>}
      {answers.map(([name, value]) => (
        <p>
          The answer {name} was set to <strong>{String(value).slice(0, 2000)}</strong>.
        </p>
      ))}
      <ul class="failures">
        {checks
          .filter((check) => !check.passed)
          .slice(0, LISTED)
          .map((check) => (
            <FailedCheck check={check} url={own} />
          ))}
      </ul>
      <ol class="timeline">
        {journal.slice(0, LISTED).map((entry) => (
          <Step entry={entry} firstWrong={false} url={own} />
        ))}
      </ol>
      {journal.length > LISTED && (
        <p class="quiet">
          The first {LISTED} of {journal.length} steps. {folder}/journal.jsonl has them all.
        </p>
      )}
    </section>
  );
};
