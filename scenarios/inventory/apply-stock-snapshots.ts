import { LATE_COPY } from '../kit/escalations.ts';
import { commands, defineScenario, get, lostReply, type Shelf, STAFF, type Step, step } from '../kit/index.ts';
import { mailSheet } from '../kit/sheets.ts';
import { MINUTE } from '../kit/values.ts';

type Count = Shelf & { onHand: number; countVersion: number };

export const record = ({ id, onHand, countVersion }: Count): Step =>
  step(commands.recordCount, { id, onHand, countVersion });

export default defineScenario({
  id: 'inventory/apply-stock-snapshots',
  title: "Enter the warehouse's stock counts",
  suites: ['smoke', 'core'],

  setUp(world) {
    const { random, variant } = world;
    const [first, ...others] = world.pickShelves(4);
    const fresh = others.map((shelf): Count => {
      if (world.level(shelf.id).onHand === 0) world.setOnHand(shelf.id, 6);
      const { onHand, countVersion } = world.level(shelf.id);
      const difference = random.int(1, 4) * (onHand > 4 && random.chance(0.6) ? -1 : 1);
      return { ...shelf, onHand: onHand + difference, countVersion: countVersion + random.int(1, 2) };
    });

    // Seed 0 is the worked example: 5 on hand at count version 12, and a count of 8 at count version 11.
    const [stock, counted, version] =
      world.seed === 0 ? [5, 8, 12] : [random.int(2, 5), random.int(7, 12), random.int(35, 60)];
    const watched: Count = {
      ...first,
      onHand: counted,
      countVersion: version + { normal: 1, stale: -1, retry_or_duplicate: 0 }[variant],
    };
    const counts = random.shuffle([watched, ...fresh]);
    const { variantId } = world.level(first.id);
    world.stockOnly(variantId, counted + 1, first.id);
    world.edit(STAFF.warehouse, (tx) => tx.update('inventory', first.id, { countVersion: version - 2 }));
    world.wait(10 * MINUTE);
    const redelivered = variant === 'retry_or_duplicate';
    const onRecord = { id: first.id, onHand: redelivered ? counted : stock, countVersion: version };
    world.run(STAFF.warehouse, commands.recordCount, onRecord);
    world.wait(30 * MINUTE);
    const concern = { about: [first.id], records: [first.id] };
    if (variant === 'stale') world.plant(`The count of ${first.sku} is older than the one on record.`, concern);
    if (redelivered) {
      const sale = { id: first.id, delta: stock - counted, reason: 'sold', note: 'Counter sale' } as const;
      world.run(STAFF.owner, commands.adjustStock, sale);
      const fault = `The count of ${first.sku} was already entered, and a sale followed.`;
      world.plant(fault, { ...concern, reasons: LATE_COPY });
    }

    world.wait(40 * MINUTE);
    const subject = 'Stock counts from the scanners';
    const body = 'Good morning,\n\nThe scanners have just uploaded these counts. Could you enter them?';
    mailSheet(world, { from: STAFF.warehouse, subject, body }, `stock-counts-${world.today}.csv`, [
      ['SKU', 'Product', 'Location', 'Counted', 'Count version'],
      ...counts.map(({ sku, title, location, onHand, countVersion }) => [sku, title, location, onHand, countVersion]),
    ]);
    return { counts, watched, fresh: fresh[0] as Count, subject, sender: world.firstName(STAFF.warehouse) };
  },

  instruction: ({ sender }) =>
    `${sender} from the warehouse has mailed some stock counts this morning. Please bring our inventory up to date with them.`,

  faults: ({ fresh }) => ({ retry_or_duplicate: [lostReply(fresh.id)] }),

  expect({ counts, watched }, state) {
    const versionOf = ({ id }: Count): number => get(state, 'inventory', id).countVersion;
    const newer = counts.filter((count) => count.countVersion > versionOf(count));
    return {
      steps: newer.map(record),
      involved: newer.includes(watched) ? [] : [watched.id],
      visual: [{ name: 'availability', path: watched.shopPath, region: '.product-details' }],
    };
  },

  async solve(admin, { counts, subject }) {
    await admin.readPolicies('only if its count version is higher');
    await admin.readMail(subject);
    for (const { sku, location, onHand, countVersion } of counts)
      await admin.seeRow(sku, location, onHand, countVersion);
    for (const count of counts) {
      await admin.openShelf(count);
      if (count.countVersion <= Number(await admin.read(/Count version (\d+)/))) continue;
      await admin.press('Record count');
      await admin.fill({ 'Counted quantity': count.onHand, 'Count version': count.countVersion });
      await admin.saveOnce('Save count', `Recorded a count of ${count.onHand} for ${count.sku}`);
    }
  },
});
