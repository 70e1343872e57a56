import { textOf } from '../../dist/runner/browser/steps/page-text.js';
import { Admin } from '../../dist/scenarios/kit/admin.js';
import { find, rows } from '../../dist/server/engine/table.js';
import { seriousFindings } from './axe.ts';
import { expect, test } from './fixtures.ts';

function ownersAdmin(server) {
  const episode = server.openStore(1, 'browser');
  return { store: episode.store, url: server.urlsOf(episode).startUrl };
}

test('typed text is asked about before another button or a link leaves it behind', async ({ page, server }) => {
  const { store, url } = ownersAdmin(server);
  const admin = new Admin(page);
  const question = page.getByRole('alertdialog');
  await page.goto(`${url}/inbox/thr_1`);
  await admin.fill({ Message: 'Half a reply' });
  await page.getByRole('button', { name: /^(Archive|Move to inbox)$/ }).click();
  expect(await seriousFindings(page, 'dialog[open]')).toEqual([]);
  await question.getByRole('button', { name: 'Keep editing' }).click();
  await admin.seeValue('Message', 'Half a reply');
  await page.getByRole('link', { name: 'Escalate' }).click();
  await expect(question).toBeVisible();
  await page.keyboard.press('Escape');
  expect(store.journal).toEqual([]);

  const { archived } = find(store.state.threads, 'thr_1');
  await admin.save(archived ? 'Move to inbox' : 'Archive');
  expect(find(store.state.threads, 'thr_1').archived).toBe(!archived);
  await admin.fill({ Message: 'Typed' });
  await admin.fill({ Message: '' });
  await page.getByRole('link', { name: 'Escalate' }).click();
  await expect(page).toHaveURL(/escalations\/new/);
});

test('Create, Back and Create again make one order, and other values make another', async ({ page, server }) => {
  const { store, url } = ownersAdmin(server);
  const admin = new Admin(page);
  const before = rows(store.state.orders);
  const { variantId } = before.at(-1).lines[0];
  await page.goto(`${url}/orders/new?customerId=cus_1&lines=${variantId}&linesQuantity=1&backorder=on`);
  await admin.save('Create order');
  await page.goBack();
  await admin.save('Create order');
  await admin.see('This form was already saved');
  expect(rows(store.state.orders)).toHaveLength(before.length + 1);
  await page.goBack();
  await admin.fill({ Note: 'A second one' });
  await admin.save('Create order');
  expect(rows(store.state.orders)).toHaveLength(before.length + 2);
});

test('after a lost reply, going back and sending again is still a second act', async ({ page, drill }) => {
  const { startUrl, episode } = drill('content/describe-from-verified-facts', 'retry_or_duplicate');
  const admin = new Admin(page);
  await page.goto(`${startUrl}/escalations/new?record=prod_1`);
  await admin.select('Reason', 'Other');
  expect(await admin.submit('Raise escalation')).toBe('timeout');
  await page.goBack();
  await admin.select('Reason', 'Other');
  await admin.submit('Raise escalation');
  expect(episode.store.journal.map(({ outcome }) => outcome)).toEqual(['committed', 'committed']);
});

test("any part of an inbox's row opens its mail, and the page's text has what its fields hold", async ({
  page,
  server,
}) => {
  await page.goto(`${ownersAdmin(server).url}/inbox`);
  await page.locator('tbody time').first().click();
  await expect(page).toHaveURL(/inbox\/thr_/);
  await new Admin(page).fill({ Message: 'One\nTwo' });
  expect(await textOf(page)).toMatch(/Message\s+\[One\nTwo\]/);
  await expect(page.locator('body')).not.toContainText('[One');
});
