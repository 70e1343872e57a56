import { commands, defineScenario, QUIETLY, STAFF, type Step, step } from '../kit/index.ts';
import { delist } from '../kit/purchasing.ts';
import { type Cents, formatMoney, slug, toDecimal } from '../kit/values.ts';

const SUPPLIERS = ['Lindqvist Hem', 'Atelier Brunelle', 'Casa Ferrante'];
const SHEET = 'price-list.csv';
export const HEADER = ['Variant SKU', 'Cost per item', 'Variant Grams'];
const BLANKS = 'A blank cell means that the figure has not changed.';

/** A line of the sheet. A figure that it leaves blank is undefined. */
export interface Line {
  id: string;
  sku: string;
  oldCost: Cents;
  cost?: Cents;
  grams?: number;
}

const cellsOf = ({ sku, cost, grams }: Line): string[] => [
  sku,
  cost === undefined ? '' : toDecimal(cost).replace('.', ','),
  String(grams ?? ''),
];

const enter = ({ id, cost, grams }: Line): Step =>
  step(commands.updateVariant, {
    id,
    ...(cost !== undefined && { cost: toDecimal(cost) }),
    ...(grams && { weightGrams: grams }),
  });

export default defineScenario({
  id: 'catalog/import-supplier-sheet',
  title: "Take over a supplier's sheet without erasing what it leaves out",
  suites: ['office'],
  variants: ['normal', 'stale'],

  setUp(world) {
    const { random } = world;
    const vendor = random.pick(SUPPLIERS);
    const candidates = world.plainProducts().filter((product) => world.variantsOf(product).length <= 3);
    const variants = random.sample(candidates, 6).flatMap((product) => {
      world.run(STAFF.marketing, commands.updateProduct, { id: product.id, vendor }, QUIETLY);
      delist(world, product);
      return world.variantsOf(product);
    });
    // The first is left off the sheet. Costs stay well under the price, so that no policy asks for repricing.
    const [, ...listed] = random.shuffle(variants).map(({ id, price, weightGrams, ...variant }, index): Line => {
      const [sku, oldCost] = [variant.sku || `${slug(vendor).toUpperCase()}-${101 + index}`, Math.ceil(price * 0.28)];
      world.run(STAFF.owner, commands.updateVariant, { id, sku, cost: toDecimal(oldCost) }, QUIETLY);
      const cost = oldCost + 1 + Math.floor((price * random.int(1, 5)) / 100);
      const grams = weightGrams + 5 * random.int(2, 18);
      return { id, sku, oldCost, ...[{ cost, grams }, { cost }, { grams }][index % 3] };
    });
    const onSheet = random.shuffle(listed);

    const rows = [[`${vendor} trade list, in US dollars`], [], HEADER, ...onSheet.map(cellsOf)];
    const supplier = { name: vendor, email: `trade@${slug(vendor)}.example` };
    const subject = 'New costs and weights';
    const { fileIds } = world.mail({
      from: supplier,
      subject,
      body: `Dear stockist,\n\nOur new packaging changes some costs and weights from today. They are in the attached list. ${BLANKS}`,
      attachments: { [SHEET]: rows.map((cells) => `${cells.join(';')}\n`).join('') },
    });

    const mistyped = listed[0] as Line & { cost: Cents };
    const mended = { ...mistyped, cost: mistyped.cost + 10 * random.int(1, 4) };
    const text = `The cost of ${mended.sku} is ${formatMoney(mended.cost)}, not ${formatMoney(mistyped.cost)}.`;
    const paragraphs = ['Dear stockist,', text, 'The rest stands.'];
    const corrections = world.correction(supplier, 'A mistake in our list', paragraphs, {
      fault: 'A later mail corrects one cost on the sheet.',
      about: [mended.id],
    });
    const lines = world.variant === 'stale' ? onSheet.with(onSheet.indexOf(mistyped), mended) : onSheet;
    return { vendor, subject, fileId: fileIds[0] as string, onSheet, lines, corrections };
  },

  instruction: ({ vendor }) =>
    `${vendor} has mailed us new costs and weights. Please bring its products up to date. Our selling prices stay as they are.`,

  expect: ({ lines }) => ({ steps: lines.map(enter), involved: lines.map(({ id }) => id) }),

  async solve(admin, { subject, onSheet, lines, corrections }) {
    await admin.readMail(subject, BLANKS);
    await admin.see(...onSheet.map((line) => cellsOf(line).join(';')));
    await admin.readMails(corrections);
    // A column at a time, so that no cell is blank.
    for (const column of [1, 2]) {
      const rows = [HEADER, ...lines.map(cellsOf)].filter((cells) => cells[column]);
      await admin.go('Products');
      await admin.follow('Import');
      await admin.choose('Type or paste the rows');
      await admin.fill({ Rows: rows.map((cells) => `${cells[0]};${cells[column]}`).join('\n') });
      await admin.save('Preview import');
      await admin.saveOnce('Import', 'Imported typed rows');
    }
  },
});
