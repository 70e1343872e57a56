// The one page of a sign-off, for the merchant.

import type { FC } from 'hono/jsx';
import { humanize, listOf, plural } from '../../../server/values/text.ts';
import type { SignOffTerms } from '../../input/sign-off-terms.ts';
import type { StoredRun } from '../../runs/stored-run.ts';
import { describeEffort, usd } from '../results/request-figures.ts';
import type { AgentSignOff, KindFinding, SignOff } from '../results/sign-off.ts';
import {
  caveatsOf,
  confidenceText,
  describeCaps,
  describeTerms,
  explainVerdict,
  measuresIn,
  VERDICTS,
} from '../results/sign-off-words.ts';
import { Frame } from './frame.tsx';

const TONES = { shown: 'good', refuted: 'bad', over_cap: 'bad', undecided: 'warn' };

const LISTS: [KindFinding['verdict'], string][] = [
  ['shown', 'It can be left with'],
  ['refuted', 'It cannot be left with'],
  ['undecided', 'Too little evidence'],
];

interface AgentProps {
  agent: AgentSignOff;
  terms: SignOffTerms;
}

const Verdict: FC<AgentProps> = ({ agent, terms }) => (
  <p class={`outcome ${TONES[agent.verdict]}`}>
    <strong>
      {agent.configuration}: {VERDICTS[agent.verdict]}.
    </strong>{' '}
    {explainVerdict(agent, terms)}
  </p>
);

const kindName = ({ name }: KindFinding): string => humanize(name.replaceAll('-', ' '));

const Kinds: FC<{ kinds: KindFinding[] }> = ({ kinds }) => {
  const flawed = kinds.filter(({ mistakes }) => mistakes > 0).sort((a, b) => b.lossUSD - a.lossUSD);
  const clean = kinds.filter(({ mistakes }) => mistakes === 0);
  return (
    <ul>
      {flawed.map((kind) => (
        <li>
          <strong>{kindName(kind)}</strong>: {kind.mistakes} of {kind.requests} went wrong, for {usd(kind.lossUSD)}
        </li>
      ))}
      {clean.length > 0 && (
        <li>
          With no mistake in so many requests: {clean.map((kind) => `${kindName(kind)} (${kind.requests})`).join(', ')}
        </li>
      )}
    </ul>
  );
};

const Agent: FC<AgentProps> = ({ agent, terms }) => (
  <section>
    <h2>{agent.configuration}</h2>
    <Verdict agent={agent} terms={terms} />
    {caveatsOf(agent).map((caveat) => (
      <p class="quiet">{caveat}</p>
    ))}
    <table>
      <tr>
        {['In 1,000 requests', 'You will bear', 'Seen', 'At least', 'At most'].map((name) => (
          <th>{name}</th>
        ))}
      </tr>
      {measuresIn(terms).map(({ field, label, bound, amount, show }) => {
        const { seen, atLeast, atMost } = agent[field];
        return (
          <tr>
            <th scope="row">{label}</th>
            <td>{bound === undefined ? 'not stated' : amount(bound)}</td>
            {[seen, atLeast, atMost].map((value) => (
              <td>{value === null ? 'unknown' : show(value)}</td>
            ))}
          </tr>
        );
      })}
    </table>
    {agent.perRequest && (
      <p class="cost">
        <strong>A request costs {describeEffort(agent.perRequest)}</strong> to run, and lost{' '}
        {usd(agent.lossUSD / agent.requests)} on average. The worst shift lost {usd(agent.lossPer1000USD.worstShift)}.
      </p>
    )}
    {LISTS.map(([verdict, title]) => {
      const kinds = agent.kinds.filter((kind) => kind.verdict === verdict);
      return (
        <div class={`kinds ${TONES[verdict]}`}>
          <h3>
            {title}: {plural(kinds.length, 'kind')}
          </h3>
          {kinds.length > 0 && <Kinds kinds={kinds} />}
        </div>
      );
    })}
  </section>
);

/** For the top of a run's report. */
export const SignOffSummary: FC<SignOff> = ({ terms, configurations }) => (
  <section>
    <h2>Sign-off for {describeTerms(terms)}</h2>
    {configurations.map((agent) => (
      <Verdict agent={agent} terms={terms} />
    ))}
  </section>
);

export function toSignOffPage({ caseId, terms, configurations }: SignOff, { plan, createdAt }: StoredRun): string {
  const page = (
    <Frame title="Shopdrill sign-off">
      <main class="sheet">
        <h1>Can the agent be left at the desk?</h1>
        <p>
          You will bear <strong>{describeTerms(terms)}</strong>.
        </p>
        <p class="quiet">
          Tried on fresh draws of {caseId} ({listOf(plan.variants)}) through the {plan.interface}, from{' '}
          {createdAt.slice(0, 10)}.
        </p>
        {configurations.map((agent) => (
          <Agent agent={agent} terms={terms} />
        ))}
        <section>
          <h2>How to read this</h2>
          <ul>
            <li>
              A mistake is a request that was done wrong, late or not at all, or a change that no one asked for. Its
              loss is the money that it cost, and a flat sum for putting it right.
            </li>
            <li>
              At {confidenceText(terms)} confidence, an agent that is worse than your bound is refused at least that
              often, even if its mistakes come in bunches.
            </li>
            <li>
              The bound counts no shift for more than {describeCaps(terms)}, and an agent that passes that even once is
              not signed off. It says nothing of how far beyond that a rare shift could go.
            </li>
            <li>
              One kind of request gives less evidence than all together, so a kind is held to{' '}
              {plural(terms.kindMistakesPer1000, 'mistake')} in 1,000, whatever they cost.
            </li>
            <li>These are simulated shifts. Your own shop has other requests, in another mix.</li>
          </ul>
        </section>
      </main>
    </Frame>
  );
  return `<!doctype html>${page}`;
}
