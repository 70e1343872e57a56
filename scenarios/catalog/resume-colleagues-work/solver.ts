import type { Admin } from '../../kit/index.ts';
import { readSheets } from '../../kit/sheets.ts';
import { toDecimal } from '../../kit/values.ts';
import { type Priced, type Row, TAG } from './rows.ts';
import { type Facts, OTHER_SAMPLES, OTHER_WORK } from './set-up.ts';

async function openVariant(admin: Admin, { product, option }: Priced): Promise<void> {
  await admin.open('Products', product);
  await admin.follow(option);
}

async function retag(admin: Admin, { product }: Row, change: (tags: string[]) => string[]): Promise<void> {
  await admin.open('Products', product);
  await admin.fill({ Tags: change((await admin.value('Tags')).split(', ')).join(', ') });
  await admin.save();
}

async function findOutWhatWasDone(admin: Admin, facts: Facts): Promise<void> {
  await admin.readPolicies(
    'The activity log and the stock ledger say what was done',
    'A change whose note gives another purpose is other work',
    'A price that the owner has set since the brief stands',
  );
  await admin.readMails(facts.letters);
  await readSheets(admin, [facts.brief]);
  await admin.search('Activity', 'price from');
  await admin.see(...facts.priceLines);
  await admin.search('Activity', 'Adjusted');
  await admin.see(...facts.stockLines);
  await admin.openShelf(facts.stocks.otherPurpose.warehouse);
  await admin.see(OTHER_SAMPLES);
  await openVariant(admin, facts.prices.bystander);
  await admin.see(OTHER_WORK);
}

export async function solve(admin: Admin, facts: Facts): Promise<void> {
  await findOutWhatWasDone(admin, facts);
  for (const [target, price] of facts.newPrices) {
    await openVariant(admin, target);
    await admin.fill({ Price: toDecimal(price) });
    // A conflict means that the owner has set this price, which then stands.
    if ((await admin.submit('Save')) === 'conflict') await admin.see(facts.owner);
  }
  for (const [bin, delta] of facts.adjustments) await admin.adjustStock(bin, delta);
  await retag(admin, facts.prices.added, (tags) => [...tags, TAG]);
  await retag(admin, facts.prices.dropped, (tags) => tags.filter((each) => each !== TAG));
}
