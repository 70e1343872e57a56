import type { FC, PropsWithChildren } from 'hono/jsx';
import type { Check } from '../../../graders/check.ts';
import type { JournalEntry } from '../../../server/engine/journal.ts';

// A failed check, and the step that it points to.

/** Of any list in an attempt's details. */
export const LISTED = 200;

export const FAULTS = {
  colleague: 'a colleague got in first',
  lost_reply: 'it was saved, but the reply was lost',
  no_reply: 'it timed out',
  late: 'it landed after its timeout',
  partial: 'this part was saved before the timeout',
};

/** A file's address from the report, if the attempt has that file. */
export type Url = (name: string) => string | undefined;

export const Picture: FC<{ src?: string; caption: string }> = ({ src, caption }) =>
  src ? (
    <figure>
      <a href={src}>
        <img src={src} alt={caption} loading="lazy" />
      </a>
      <figcaption>{caption}</figcaption>
    </figure>
  ) : null;

/** The page's script scrolls to the step. */
export const StepLink: FC<PropsWithChildren<{ seq: number }>> = ({ seq, children }) => (
  <a href={`#step-${seq}`} data-step={seq}>
    {children}
  </a>
);

export const FailedCheck: FC<{ check: Check; url: Url }> = ({
  check: { id, reason, expected, actual, cause, pictures },
  url,
}) => (
  <li>
    <p>
      <strong>{reason}</strong> <code>{id}</code>
    </p>
    {(expected !== undefined || cause) && (
      <dl>
        {expected !== undefined && (
          <>
            <dt>Expected</dt>
            <dd class="wanted">{expected}</dd>
            <dt>Actual</dt>
            <dd class="found">{actual}</dd>
          </>
        )}
        {cause !== undefined && <dt>Cause</dt>}
        {cause !== undefined && (
          <dd>
            {cause ? (
              <StepLink seq={cause.seq}>
                Step {cause.seq}: {cause.summary}
              </StepLink>
            ) : (
              'No command made it wrong: it was left undone.'
            )}
          </dd>
        )}
      </dl>
    )}
    {pictures && (
      <div class="pictures">
        <Picture src={url(pictures.expected)} caption="Expected" />
        <Picture src={url(pictures.actual)} caption="Actual" />
        <Picture src={url(pictures.diff)} caption="Difference" />
      </div>
    )}
  </li>
);

export const Step: FC<{ entry: JournalEntry; firstWrong: boolean; url: Url }> = ({
  entry: { seq, command, summary, outcome, code, fault, actorType, input },
  firstWrong,
  url,
}) => (
  <li id={`step-${seq}`} tabindex={-1} class={firstWrong ? 'first-wrong' : undefined}>
    <div>
      <p>
        <strong>
          {seq}. {summary}
        </strong>
      </p>
      <p>
        {firstWrong && <span class="badge bad">First wrong step</span>}
        {fault && <span class="badge warn">Fault: {FAULTS[fault]}</span>}
        {!fault && actorType !== 'agent' && <span class="badge">Not the agent: {actorType}</span>}
        {outcome !== 'committed' && <span class="badge">{code ?? outcome}</span>}
      </p>
      <pre>
        {command} {JSON.stringify(input, null, 1)?.replace(/\n */g, ' ').slice(0, 1000)}
      </pre>
    </div>
    <Picture src={url(`steps/${seq}.jpeg`)} caption="As it was sent" />
  </li>
);
