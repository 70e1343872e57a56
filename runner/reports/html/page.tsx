import { readFileSync } from 'node:fs';
import { raw } from 'hono/html';
import { plural } from '../../../server/values/text.ts';
import { inPackage } from '../../../storefront/web/assets.ts';
import { nameAttempt, notRunLabel, warningsOf } from '../results/figures.ts';
import type { Results } from '../results/results.ts';
import { partsOf, placeOf, renderPart } from './details.tsx';
import { AttemptList } from './list.tsx';
import { CaseGrid, Conditions, FigureTable, Gaps, IntervalPlot } from './overview.tsx';

const inline = (path: string) => raw(readFileSync(inPackage(path), 'utf8'));

const END = '</body></html>';

/**
 * A page that needs no server or network, in pieces. It links to the pictures in the run's folder from `home`, where it
 * will lie. Without the addresses of `parts`, it holds the attempts' details itself, as text that is parsed on demand.
 */
export function* toHtml(results: Results, home: string, parts?: string[]): Generator<string> {
  const { title, records, summary, run } = results;
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Shopdrill report`}</title>
        <link rel="icon" href="data:," />
        <style>{['report', 'attempt'].map((name) => inline(`runner/reports/html/${name}.css`))}</style>
      </head>
      <body>
        <main>
          <h1>Shopdrill report: {title}</h1>
          <p class="quiet">
            {plural(records.length, 'attempt')}
            {run && ` through the ${run.plan.interface}, begun ${run.createdAt.slice(0, 16).replace('T', ' at ')} UTC`}
          </p>
          {warningsOf(summary).map((warning) => (
            <p class="warning">{warning}</p>
          ))}
          <section>
            <h2>Acceptance, with 95% intervals</h2>
            <IntervalPlot {...summary} />
          </section>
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
      </body>
    </html>
  );
  yield `<!doctype html>${page}`.slice(0, -END.length);
  const place = placeOf(results, home);
  // Users' text has every "<" escaped, so nothing in a part can end its script element.
  for (const [index, part] of (parts ? [] : partsOf(records)).entries())
    yield `<script type="text/html" id="part-${index}">${renderPart(part, place)}</script>`;
  yield END;
}
