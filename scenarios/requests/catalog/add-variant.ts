import { commands, defineRequest, STAFF, step } from '../../kit/index.ts';
import { toDecimal } from '../../kit/values.ts';
import { listing, openProduct } from './listings.ts';

const NEW_COLORS = ['Sage', 'Ochre', 'Plum', 'Rust', 'Moss', 'Indigo'];

export default defineRequest({
  name: 'add-variant',
  title: 'Add a color to a product',
  from: 'shop',
  plant(desk) {
    const { world, random } = desk;
    const product = listing(
      desk,
      (each) =>
        each.optionNames.join() === 'Color' &&
        world.variantsOf(each).every(({ tracked, sku, cost, compareAt }) => tracked && sku && cost && !compareAt),
    );
    const { id, sku, options, price, cost, weightGrams } = random.pick(world.variantsOf(product));
    const color = random.pick(NEW_COLORS);
    return {
      ...{ product, color, price, cost: cost ?? 0, weightGrams },
      model: { id, color: options.join().toLowerCase() },
      sku: desk.mark([...sku.split('-').slice(0, -1), color.slice(0, 3).toUpperCase()].join('-')),
    };
  },
  about: ({ product, color }) => `adding the ${product.title} in ${color}`,
  wordings: ({ product: { title }, color, sku, model }) => [
    [
      'New color',
      `Please add the color ${color} to the ${title}, with the SKU ${sku} and the same price, cost and weight as the ${model.color} one. There is no stock yet, so leave it unoffered.`,
    ],
    [
      `${title} in ${color}`,
      `The sample came today, and it is lovely. Could you set up the variant?\n\n- Product: ${title}\n- Color: ${color}\n- SKU: ${sku}\n- Price, cost and weight: as for ${model.color}\n- Not offered until we have stock`,
    ],
    [
      'A variant to set up',
      `We will be getting the ${title} in ${color}. Add it as ${sku}, not offered for now, and copy the price, cost and weight from the ${model.color} one. The photo can wait.`,
    ],
  ],
  steps: ({ product, color, sku, price, cost, weightGrams }) => [
    step(commands.createVariant, {
      ...{ productId: product.id, options: [color], sku, weightGrams, offered: false },
      ...{ price: toDecimal(price), cost: toDecimal(cost) },
    }),
  ],
  allow: ({ color }) => ({ free: [{ newIn: 'variants', field: 'options', oneOf: [[color]], anySpelling: true }] }),
  milestone: ({ product, color }) => `the color ${color} has been added to the ${product.title}`,
  drift(facts, { random }) {
    const price = facts.price + 100 * random.int(1, 3);
    const steps = [step(commands.updateVariant, { id: facts.model.id, price: toDecimal(price) })];
    return { by: STAFF.marketing, steps, facts: { ...facts, price } };
  },
  async solve(admin, { product, color, sku, price, cost, weightGrams, model }) {
    const copied = { Price: toDecimal(price), 'Cost per item': toDecimal(cost), 'Weight in grams': `${weightGrams}` };
    await openProduct(admin, product);
    await admin.followTo(model.id);
    for (const [label, text] of Object.entries(copied)) await admin.seeValue(label, text);
    await openProduct(admin, product);
    await admin.follow('Add variant');
    await admin.fill({ Color: color, SKU: sku, ...copied });
    await admin.tick('Offer this variant', false);
    await admin.save();
  },
});
