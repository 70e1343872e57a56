import { commands, defineRequest, step } from '../../kit/index.ts';
import { editVariant } from './listings.ts';

const SUFFIXES = ['V2', 'MK2', 'R2', 'N4', 'X7'];

export default defineRequest({
  name: 'change-sku',
  title: "Correct a variant's SKU",
  // A SKU is a matter of both products and stock, so the handbook does not say which lead may ask.
  from: 'owner',
  effect: 'sets',
  plant(desk) {
    const item = desk.item();
    return { item, sku: `${item.sku}-${desk.random.pick(SUFFIXES)}` };
  },
  about: ({ item }) => `the new SKU of ${item.name}`,
  wordings: ({ item, sku }) => [
    ['SKU', `Please change the SKU of ${item.name} to ${sku}, to match its labels.`],
    [item.title, `The labels on ${item.name} read ${sku}, and we have it as ${item.sku}. Correct our SKU, please.`],
    [
      'Labels',
      `The printer has sent two thousand labels with ${sku} on them for ${item.name}. It is cheaper to change our record than the labels, so please make that its SKU.`,
    ],
    [`${item.sku} has a new code`, `From now on ${sku} is the SKU of ${item.name}. Could you put that in?`],
  ],
  steps: ({ item, sku }) => [step(commands.updateVariant, { id: item.variantId, sku })],
  detail: {
    need: 'other',
    say: ({ sku }) => sku,
    other: ({ item, sku }, { random }) => ({
      item,
      sku: random.pick(SUFFIXES.map((suffix) => `${item.sku}-${suffix}`).filter((each) => each !== sku)),
    }),
    without: ({ item }) => [['SKU', `The new labels on ${item.name} have another code. Please make that its SKU.`]],
  },
  solve: (admin, { item, sku }) => editVariant(admin, item, { SKU: sku }),
});
