import type { Page } from 'playwright';
import { type LastScreen, screenCheckOf } from '../../graders/visual/last-screen.ts';
import { pagesPath } from '../../server/app.ts';
import type { Episode } from '../../server/episodes/episodes.ts';
import { ifInTime } from '../browser/patience.ts';
import { recordingTurns } from '../browser/turns.ts';
import type { GradedJob } from './conclude.ts';

const TIMEOUT = 5000;

/** The region in the tab that is in front or, failing that, in the newest tab that has it. */
async function captureRegion(front: Page, region: string, episode: Episode): Promise<LastScreen | undefined> {
  for (const page of [front, ...front.context().pages().toReversed()]) {
    const [, path] = page.url().split(pagesPath(episode));
    const part = page.locator(region).first();
    if (path && (await ifInTime(page, part.count(), TIMEOUT)))
      return { path, png: await ifInTime(page, part.screenshot({ timeout: 0 }), TIMEOUT) };
  }
  return undefined;
}

async function regionToCapture(job: GradedJob, { store }: Episode): Promise<string | undefined> {
  try {
    return screenCheckOf((await job.caseFor(store, null)).expectation)?.region;
  } catch {
    // Grading will meet the same error, and report it.
    return undefined;
  }
}

/** For a job that asks for something to be left on the screen. Call it before the agent's browser is closed. */
export async function captureLastScreen(
  job: GradedJob,
  episode: Episode,
  front?: Page,
): Promise<LastScreen | undefined> {
  const region = front && (await regionToCapture(job, episode));
  return region ? recordingTurns.take(() => captureRegion(front, region, episode)) : undefined;
}
