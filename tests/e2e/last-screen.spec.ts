import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from 'shopdrill';
import { grade } from '../../dist/graders/verdict.js';
import { jobFor } from '../../dist/runner/episodes/jobs.js';
import { rebuildCase } from '../../dist/runner/episodes/stored-attempt.js';
import { findScenario } from '../../dist/runner/input/selection.js';
import { rightReport } from '../../dist/scenarios/kit/job.js';
import { expect, test } from './fixtures.ts';

const scenario = 'reports/read-sales-chart';
const goTo = (url) => ({ type: 'navigate', url });

test('the chart that an agent leaves open is graded, in any window and however it hands in', async ({
  server: { render },
}) => {
  const job = jobFor(findScenario(scenario), 'normal', 1);
  const expectation = job.expect(job.start);
  const chart = goTo(expectation.visual[0].path);
  const out = test.info().outputPath();
  const server = await startServer({ out });
  const play = async (actions, options = {}) => {
    const episode = await server.startEpisode({ scenario, ...options });
    await episode.step(actions, { observe: { screenshot: false, snapshot: false } });
    return episode.finish(rightReport(expectation));
  };
  try {
    const small = { viewport: { width: 900, height: 500 }, scale: 0.5 };
    const records = {
      open: await play([chart]),
      'in a small window': await play([chart], small),
      'before handing in': await play([chart, goTo('/admin/assignment')]),
      'in the tab behind': await play([chart, { type: 'new_tab' }], { layout: 'roomy' }),
      'on units': await play([goTo(`${chart.url}&measure=units`)]),
      left: await play([chart, goTo('/admin/inbox')]),
    };
    const failures = Object.entries(records).flatMap(([name, { failureType }]) =>
      failureType ? `${name}: ${failureType}` : [],
    );
    expect(failures).toEqual(['on units: visual', 'left: visual']);
    const picture = (record, side) => readFileSync(join(out, record.privateEvidenceReference, `chart-${side}.png`));
    expect(picture(records['on units'], 'actual').equals(picture(records['on units'], 'expected'))).toBe(false);
    for (const record of [records['in the tab behind'], records['on units']]) {
      const { checks, pictures } = await grade(rebuildCase(out, record).graded, render);
      expect(checks.at(-1).passed).toBe(record.visualPass);
      expect(pictures.get('chart-expected.png').equals(picture(record, 'expected'))).toBe(true);
    }
  } finally {
    await server.close();
  }
});
