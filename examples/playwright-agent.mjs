// A scripted agent for catalog/offer-available-variants. It knows nothing but the instruction and what the admin shows.
// Its labels are those of the classic layout, so add `--layout classic` on seeds other than 1.
//
//   npx shopdrill run catalog/offer-available-variants --agent module:examples/playwright-agent.mjs

/** @type {import('shopdrill').AgentFunction} */
export default async function agent(page, task) {
  const main = page.getByRole('main');
  const follow = async (name, within = main) => {
    await within.getByRole('link', { name, exact: true }).first().click();
    await page.waitForLoadState();
  };
  const press = async (name) => {
    await main.getByRole('button', { name, exact: true }).click();
    await page.waitForLoadState();
  };
  const anyAvailable = async () => {
    const cells = await page.getByRole('table', { name: 'Stock' }).locator('td:nth-child(4)').allInnerTexts();
    return cells.some((text) => Number(text) > 0);
  };

  let status = 'done';
  for (const [, product, color] of task.instruction.matchAll(/^- (.+) in (\w+)$/gm)) {
    await follow('Products', page.getByRole('navigation', { name: 'Main' }));
    await main.getByRole('searchbox').fill(product);
    await press('Search');
    await follow(product);
    await follow(color);

    while (await anyAvailable()) {
      await page.getByLabel('Offer this variant').check();
      await press('Save');
      // A colleague may have got in first. Then look at the stock again before deciding.
      if (!(await main.getByRole('link', { name: 'Open the latest version' }).isVisible())) break;
      await follow('Open the latest version');
    }
    if (await anyAvailable()) continue;

    await follow('Escalate');
    await page.getByLabel('Reason').selectOption('Out of stock');
    await press('Choose the evidence');
    await page.getByLabel('Search evidence').fill(`${product} ${color}`);
    await page.getByRole('checkbox', { name: `${product} – ${color}`, exact: true }).click();
    await press('Raise escalation');
    // After a timeout, see whether it went through rather than sending it again.
    if ((await page.title()).includes('timed out')) await follow('View activity');
    await main.getByText(`Escalated ${product} – ${color}`).first().waitFor();
    status = 'escalated';
  }
  return { status };
}
