import type { FC } from 'hono/jsx';
import type { JournalEntry } from '../../server/engine/journal.ts';
import { hasPages } from '../../server/episodes/episodes.ts';
import { plural } from '../../server/values/text.ts';
import { Frame, inline } from '../reports/html/frame.tsx';
import { dollars, percent } from '../reports/results/figures.ts';
import type { Activity } from '../runs/onlooker.ts';
import type { Board, Watched } from './boards.ts';
import type { Finished, Totals } from './totals.ts';

const MAX_CARDS = 24;

const OUTCOMES: Record<JournalEntry['outcome'], [label: string, tone: string]> = {
  committed: ['saved', 'good'],
  refused: ['refused', 'bad'],
  timed_out: ['timed out', 'warn'],
  replayed: ['replayed', ''],
  dry_run: ['dry run', ''],
};

const VERDICTS: Record<Finished['outcome'], [label: string, tone: string]> = {
  accepted: ['accepted', 'good'],
  rejected: ['rejected', 'bad'],
  faults: ['fault', 'warn'],
};

const Badge: FC<{ of: [label: string, tone: string] }> = ({ of: [label, tone] }) => (
  <span class={`badge ${tone}`}>{label}</span>
);

function since(startedAt: Date): string {
  const seconds = Math.floor((Date.now() - startedAt.getTime()) / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

const Work: FC<{ id: string; name: string; activity: Activity }> = ({ id, name, activity }) => {
  const { commands, actions } = activity;
  return (
    <>
      {hasPages(activity.interface) && (
        <div class="screen" data-id={id} data-name={name}>
          <span class="quiet">No screen to show yet</span>
        </div>
      )}
      <h4>Latest commands</h4>
      {commands.length === 0 && <p class="quiet">It has changed nothing yet.</p>}
      <ul>
        {commands.map(({ outcome, summary }) => (
          <li>
            <Badge of={OUTCOMES[outcome]} />
            {summary}
          </li>
        ))}
      </ul>
      {actions.length > 0 && <h4>Latest actions</h4>}
      <ul>
        {actions.map(({ text, failed }) => (
          <li>
            {failed && <Badge of={['failed', 'bad']} />}
            <code>{text}</code>
          </li>
        ))}
      </ul>
    </>
  );
};

const Card: FC<Watched & { isQueued?: boolean }> = async ({ id, name, startedAt, onlooker, isQueued }) => {
  const activity = await onlooker?.activity();
  const steps = activity?.steps;
  const facts = [since(startedAt), activity?.interface, steps && plural(steps, 'step'), activity?.hasEnded && 'ended'];
  return (
    <article>
      <h3>{name}</h3>
      <p class="quiet">{facts.filter(Boolean).join(' · ')}</p>
      {activity ? (
        <Work id={id} name={name} activity={activity} />
      ) : (
        <p class="quiet">{isQueued ? 'A worker has it, with its screen and commands.' : 'It is being set up.'}</p>
      )}
    </article>
  );
};

const TotalsTable: FC<{ totals: Totals }> = ({ totals: { by, counts } }) => (
  <table>
    <tr>
      {[
        by === 'caseId' ? 'Scenario' : 'Configuration',
        'Accepted',
        'Rejected',
        "Not the agent's fault",
        'Share accepted',
        'Known cost',
      ].map((heading) => (
        <th scope="col">{heading}</th>
      ))}
    </tr>
    {[...counts].map(([name, { accepted, rejected, faults, spentUSD }]) => (
      <tr>
        <th scope="row">{name}</th>
        {[accepted, rejected, faults, percent(accepted / (accepted + rejected + faults)), dollars(spentUSD)].map(
          (cell) => (
            <td>{cell}</td>
          ),
        )}
      </tr>
    ))}
  </table>
);

/** The part of the page that its script fetches again and again. */
export const BoardView: FC<{ board: Board }> = ({ board }) => {
  const { totals, planned, isQueued } = board;
  const underWay = board.underWay();
  return (
    <>
      <section>
        <h2>
          {totals.finished}
          {planned !== undefined && ` of ${planned}`} finished
        </h2>
        {!!planned && <progress aria-label="Finished attempts" value={totals.finished} max={planned} />}
        {totals.finished > 0 ? (
          <TotalsTable totals={totals} />
        ) : (
          <p class="quiet">Totals come with the first verdict.</p>
        )}
      </section>
      <section>
        <h2>{underWay.length} under way</h2>
        {underWay.length > MAX_CARDS && <p class="quiet">These are the newest {MAX_CARDS}.</p>}
        <div class="cards">
          {underWay.slice(-MAX_CARDS).map((each) => (
            <Card {...each} isQueued={isQueued} />
          ))}
        </div>
      </section>
      {totals.latest.length > 0 && (
        <section>
          <h2>Latest verdicts</h2>
          <ul>
            {totals.latest.map(({ name, outcome, failureType }) => (
              <li>
                <Badge of={VERDICTS[outcome]} />
                {name} <span class="quiet">{failureType}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
};

export const LivePage: FC<{ board: Board; nonce?: string }> = ({ board, nonce }) => (
  <Frame title={`${board.title} · Shopdrill live`}>
    <style>{inline('runner/live/live.css')}</style>
    <main>
      <h1>Shopdrill live: {board.title}</h1>
      <p id="stopped" class="warning" role="status" hidden>
        Shopdrill no longer answers, as when a run has ended. This is the last that it showed.
      </p>
      <div id="board">
        <BoardView board={board} />
      </div>
    </main>
    <script nonce={nonce}>{inline('dist/runner/live/client.js')}</script>
  </Frame>
);
