/// <reference types="node" preserve="true" />

import { join } from 'node:path';
import { test as base, expect as baseExpect, type MatcherReturnType } from 'playwright/test';
import type { Check } from '../../graders/check.ts';
import type { VariantName } from '../../scenarios/kit/define.ts';
import type { InterfaceName } from '../../server/episodes/episodes.ts';
import type { LayoutChoice } from '../../server/episodes/layouts.ts';
import type { FinalReport } from '../../server/episodes/report.ts';
import { CONTEXT_OPTIONS, systemBrowser } from '../browser/launch.ts';
import { browserEnvironment } from '../browser/spare-font.ts';
import { describeLeftOut } from '../episodes/listed-checks.ts';
import type { RunRecord } from '../episodes/record.ts';
import type { Episode } from './episode.ts';
import { type Server, startServer } from './server.ts';

/** Set with `test.use`, or under `use` in the configuration. */
export interface DrillOptions {
  /** With none, `episode` is an ungraded store. */
  scenario: string | undefined;
  /** Files and folders with scenarios of your own. */
  scenarios: string | readonly string[];
  variant: VariantName;
  seed: number;
  interface: InterfaceName;
  layout: LayoutChoice;
}

const evidenceIn = (outputDir: string): string => join(outputDir, 'shopdrill');

/** Playwright Test with an `episode` for each test, and `shopdrill` to start more. */
export const test = base.extend<DrillOptions & { episode: Episode }, { shopdrill: Server }>({
  scenario: [undefined, { option: true }],
  scenarios: [[], { option: true }],
  variant: ['normal', { option: true }],
  seed: [1, { option: true }],
  interface: ['browser', { option: true }],
  layout: ['seed', { option: true }],

  // Where Playwright's own Chromium was never downloaded, tests use the browser that Shopdrill does.
  launchOptions: [
    async ({ launchOptions, playwright }, use, { project }) => {
      const { browserName = 'chromium', channel, headless = true } = project.use;
      const isDefault = browserName === 'chromium' && !channel && !launchOptions.channel;
      const executablePath = isDefault ? systemBrowser(!headless, playwright.chromium.executablePath()) : undefined;
      await use({ executablePath, env: browserEnvironment(), ...launchOptions });
    },
    { scope: 'worker' },
  ],

  shopdrill: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project }) => {
      // Playwright's own workers keep the cores busy.
      const server = await startServer({ out: evidenceIn(project.outputDir), threads: 0 });
      await use(server);
      await server.close();
    },
    { scope: 'worker' },
  ],

  async episode({ shopdrill, scenario, scenarios, variant, seed, interface: through, layout, viewport }, use) {
    const episode = await shopdrill.startEpisode({
      ...{ scenario, scenarios, variant, seed, interface: through, layout },
      viewport: viewport ?? CONTEXT_OPTIONS.viewport,
    });
    await use(episode);
    await episode.close();
  },
});

const describeCheck = ({ group, reason, expected, actual, cause }: Check): string =>
  [
    `${group}: ${reason}`,
    expected !== undefined && `  - expected: ${expected}`,
    actual !== undefined && `  + actual:   ${actual}`,
    cause && `  by command ${cause.seq}: ${cause.summary}`,
  ]
    .filter(Boolean)
    .join('\n');

async function attachPictures(failed: readonly Check[], { privateEvidenceReference }: RunRecord): Promise<void> {
  const info = test.info();
  const folder = join(evidenceIn(info.project.outputDir), privateEvidenceReference ?? '');
  for (const name of failed.flatMap((check) => Object.values(check.pictures ?? {})))
    await info.attach(name, { path: join(folder, name) }).catch(() => undefined);
}

export const expect = baseExpect.extend({
  /** Finishes the episode, with `report` if the job asks for an answer, and passes if the attempt is accepted. */
  async toBeAccepted(episode: Episode, report?: FinalReport): Promise<MatcherReturnType> {
    if (typeof episode?.finish !== 'function') throw new TypeError('toBeAccepted takes an episode.');
    const record = await episode.finish(report);
    // Neither this matcher nor its negation may pass on an attempt that could not be graded.
    if (record.reward === null) throw new Error(record.error ?? '');
    const failed = record.checks.filter((check) => !check.passed);
    if (!this.isNot) await attachPictures(failed, record);
    const job = `${record.caseId} (${record.variant}, seed ${record.seed})`;
    const reasons = [...(record.error ? [record.error] : []), ...failed.map(describeCheck)];
    if (record.checksLeftOut) reasons.push(describeLeftOut(record.checksLeftOut));
    return {
      name: 'toBeAccepted',
      pass: record.acceptedBeforeCorrection,
      message: () =>
        this.isNot
          ? `${job} was accepted, and should not have been.`
          : [`${job} was rejected.`, ...reasons].join('\n\n'),
    };
  },
});
