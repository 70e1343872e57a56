import { plural } from '../../../server/values/text.ts';
import { nameAttempt, notRunLabel, warningsOf } from '../results/figures.ts';
import { workersIn } from '../results/request-figures.ts';
import type { Results } from '../results/results.ts';
import { tradersIn } from '../results/season-figures.ts';
import { splitLines } from '../results/split.ts';
import { Causes } from './causes.tsx';
import { partsOf, placeOf, renderPart } from './details.tsx';
import { Frame, inline } from './frame.tsx';
import { AttemptList } from './list.tsx';
import { CaseGrid, Conditions, FigureTable, Gaps, IntervalPlot } from './overview.tsx';
import { RequestSections } from './requests.tsx';
import { SeasonSections } from './seasons.tsx';
import { SignOffSummary } from './sign-off.tsx';

const END = '</body></html>';

/**
 * A page that needs no server or network, in pieces. It links to the pictures in the run's folder from `home`, where it
 * will lie. Without the addresses of `parts`, it holds the attempts' details itself, as text that is parsed on demand.
 */
export function* toHtml(results: Results, home: string, parts?: string[]): Generator<string> {
  const { title, records, summary, run } = results;
  const workers = workersIn(summary);
  const traders = tradersIn(summary);
  const page = (
    <Frame title={`${title} · Shopdrill report`}>
      <main>
        <h1>Shopdrill report: {title}</h1>
        <p class="quiet">
          {plural(records.length, 'attempt')}
          {run && ` through the ${run.plan.interface}, begun ${run.createdAt.slice(0, 16).replace('T', ' at ')} UTC`}
        </p>
        {splitLines(summary).map((line) => (
          <p>{line}</p>
        ))}
        {warningsOf(summary).map((warning) => (
          <p class="warning">{warning}</p>
        ))}
        {summary.signOff && <SignOffSummary {...summary.signOff} />}
        {workers.length > 0 && <RequestSections workers={workers} />}
        {traders.length > 0 && <SeasonSections traders={traders} />}
        <section>
          <h2>Acceptance, with 95% intervals</h2>
          <IntervalPlot {...summary} />
        </section>
        <Causes {...summary} />
        <section>
          <h2>Cases by variant</h2>
          <CaseGrid records={records} summary={summary} />
        </section>
        <section>
          <h2>Figures</h2>
          <FigureTable {...summary} />
        </section>
        <Gaps
          title="Faults that were not the agent's"
          items={summary.outsideFaults.map((each) => `${nameAttempt(each)}: ${each.error ?? each.failureType}`)}
        />
        <Gaps title={notRunLabel(summary)} items={summary.notRun.map(nameAttempt)} />
        <section>
          <h2>Attempts</h2>
          <AttemptList records={records} parts={parts} />
        </section>
        {run && (
          <section>
            <h2>Conditions</h2>
            <Conditions {...run} />
          </section>
        )}
      </main>
      <dialog aria-label="Attempt">
        <form method="dialog">
          <button type="submit">Close</button>
        </form>
        <div id="shown" />
      </dialog>
      <script>{inline('dist/runner/reports/html/client.js')}</script>
    </Frame>
  );
  yield `<!doctype html>${page}`.slice(0, -END.length);
  const place = placeOf(results, home);
  // Users' text has every "<" escaped, so nothing in a part can end its script element.
  for (const [index, part] of (parts ? [] : partsOf(records)).entries())
    yield `<script type="text/html" id="part-${index}">${renderPart(part, place)}</script>`;
  yield END;
}
