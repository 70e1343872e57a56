import { commands, defineRequest, step } from '../../kit/index.ts';
import { editVariant } from './listings.ts';

export default defineRequest({
  name: 'clear-compare-at',
  title: "Remove a variant's compare-at price",
  from: 'shop',
  effect: 'sets',
  plant: (desk) => ({ item: desk.item(({ compareAt }) => compareAt !== null) }),
  about: ({ item }) => `removing the compare-at price of ${item.name}`,
  wordings: ({ item }) => [
    ['Compare-at price', `Please remove the compare-at price from ${item.name}. Its price stays as it is.`],
    [
      item.title,
      `We have shown a crossed-out price beside ${item.name} for so long that it no longer means anything. Take it away, please, on that variant only, and keep charging what we charge now.`,
    ],
    [`Tidy up ${item.sku}`, `No more compare-at price on ${item.name}, please. Nothing else changes.`],
    [
      'For the photo shoot',
      `The magazine is sending someone to take screenshots of the shop, of all things. Could you empty the compare-at price of ${item.name}, so that only the price itself shows?`,
    ],
  ],
  steps: ({ item }) => [step(commands.updateVariant, { id: item.variantId, compareAt: null })],
  noted: ({ item }) => item.variantId,
  milestone: ({ item }) => `the compare-at price has been taken off ${item.name}`,
  solve: (admin, { item }) => editVariant(admin, item, { 'Compare-at price': '' }),
});
