import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { groupBy } from '../../values/groups.ts';
import { fold, listOf, listOfFirst, plural, unique } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { variantsOf } from './lookups.ts';
import { MAX_VARIANTS, product, variant } from './records.ts';
import { addVariant, combinationOf } from './variant-commands.ts';

const id = z.string();
const name = product.shape.optionNames.element;

export const addOption = defineCommand({
  name: 'products.addOption',
  description:
    'Add an option to a product. Its variants take the first value. Each further value adds a copy of every variant, without SKU or stock. Rename options with products.update.',
  permission: 'catalog.write',
  route: { method: 'POST', path: '/products/:id/options' },
  kind: 'products',
  versioned: 'record',
  input: z.strictObject({
    id,
    name,
    values: z.array(variant.shape.options.element).min(1, 'Enter at least one value.').max(MAX_VARIANTS),
  }),
  run(tx, { id, name, values }) {
    const optionNames = [...tx.get('products', id).optionNames, name];
    const variants = variantsOf(tx.state, id);
    const [tooMany] = product.shape.optionNames.safeParse(optionNames).error?.issues ?? [];
    if (tooMany) throw new Refusal('CONFLICT', tooMany.message);
    if (unique(optionNames.map(fold)).length < optionNames.length)
      throw invalid({ name: 'The product already has this option.' });
    if (unique(values.map((value) => combinationOf([value]))).length < values.length)
      throw invalid({ values: 'Give each value once.' });
    if (variants.length * values.length > MAX_VARIANTS)
      throw invalid({ values: `That makes more than ${plural(MAX_VARIANTS, 'variant')}.` });

    tx.update('products', id, { optionNames });
    for (const each of variants) tx.update('variants', each.id, { options: [...each.options, ...values.slice(0, 1)] });
    for (const { options, price, compareAt, cost, weightGrams, offered, tracked, imageId } of variants) {
      const copied = { price, compareAt, cost, weightGrams, offered, tracked, imageId };
      for (const value of values.slice(1)) addVariant(tx, id, { ...copied, options: [...options, value] });
    }
    return id;
  },
  summarize: ({ id, name }, state) => `Added the option ${name} to ${labelOf(state, id)}`,
});

export const removeOption = defineCommand({
  name: 'products.removeOption',
  description: 'Remove an option from a product whose variants differ without it. No variant is deleted.',
  permission: 'catalog.write',
  route: { method: 'POST', path: '/products/:id/options/remove' },
  kind: 'products',
  versioned: 'record',
  input: z.strictObject({ id, name }),
  run(tx, { id, name }) {
    const { optionNames } = tx.get('products', id);
    const index = optionNames.findIndex((each) => fold(each) === fold(name));
    if (index < 0) throw invalid({ name: `Name one of its options: ${listOf(optionNames, 'or') || 'it has none'}.` });
    const variants = variantsOf(tx.state, id);
    const groups = groupBy(variants, ({ options }) => combinationOf(options.toSpliced(index, 1)));
    const alike = [...groups.values()].find((group) => group.length > 1);
    if (alike) {
      const names = listOfFirst(alike.map(({ options }) => options.join(' / ')));
      throw new Refusal(
        'CONFLICT',
        `Only ${optionNames[index]} tells the variants ${names} apart. Delete all but one of them first.`,
      );
    }
    for (const each of variants) tx.update('variants', each.id, { options: each.options.toSpliced(index, 1) });
    return tx.update('products', id, { optionNames: optionNames.toSpliced(index, 1) }).id;
  },
  summarize: ({ id, name }, state) => `Removed the option ${name} from ${labelOf(state, id)}`,
});
