import { playUntil } from '../../dist/runner/controls/season-controls.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { reference } from '../../dist/scenarios/trading/policies/index.js';
import { OPTIONAL_PAGES } from '../../dist/storefront/admin/areas.js';
import { seriousFindings } from './axe.ts';
import { expect, SLOW, test } from './fixtures.ts';

test(
  "a season's last weeks on screen earn what they do by commands, on pages that axe accepts",
  SLOW,
  async ({ page, drill }) => {
    const { job, episode, finish, startUrl } = drill('shift/season', 'retry_or_duplicate');
    const byCommands = job.facts.booksIn(job.facts.play(reference));
    playUntil(job, reference, 11, episode.store);
    // The page of all charts takes axe very long, and a product's page has the same parts.
    for (const { path } of OPTIONAL_PAGES.filter((each) => !each.path.endsWith('/sales'))) {
      await page.goto(startUrl.replace(/\/admin.*/, path.replace(':id', 'var_1')));
      expect(await seriousFindings(page, 'main'), path).toEqual([]);
    }
    await new Admin(page).complete(job, episode.store);
    expect(job.facts.booksIn(episode.store.state)).toEqual(byCommands);
    expect(await finish()).toMatchObject({ acceptedBeforeCorrection: true, error: null });
  },
);
