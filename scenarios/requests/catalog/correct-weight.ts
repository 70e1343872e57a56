import { commands, type Desk, defineRequest, get, step } from '../../kit/index.ts';
import { editVariant } from './listings.ts';

const heavier = ({ random }: Desk, grams: number): number => grams + 5 * random.int(3, 12);

export default defineRequest({
  name: 'correct-weight',
  title: "Correct a variant's weight",
  // A weight is a matter of both products and shipping, so the handbook does not say which lead may ask.
  from: 'owner',
  effect: 'sets',
  plant(desk) {
    const item = desk.item(({ weightGrams }) => weightGrams > 0);
    const listed = get(desk.state, 'variants', item.variantId).weightGrams;
    return { item, listed, grams: heavier(desk, listed) };
  },
  about: ({ item }) => `the weight of ${item.name}`,
  wordings: ({ item, listed, grams }) => [
    ['Wrong weight', `Please set the weight of ${item.name} to ${grams} g.`],
    [item.title, `We have ${item.name} down as ${listed} g, but it weighs ${grams} g. Could you correct that variant?`],
    [
      'Postage',
      `The carrier has surcharged us again, so I took ${item.name} to the scales myself. It comes to ${grams / 1000} kg. Please put its weight right.`,
    ],
    [`Weight of ${item.sku}`, `The right weight for ${item.name} is ${grams} grams. Only that one needs changing.`],
  ],
  steps: ({ item, grams }) => [step(commands.updateVariant, { id: item.variantId, weightGrams: grams })],
  detail: {
    need: 'other',
    say: ({ grams }) => `${grams} g`,
    other: (facts, desk) => ({ ...facts, grams: heavier(desk, facts.grams) }),
    without: ({ item }) => [
      ['Wrong weight', `The weight that we have for ${item.name} is too low. Please correct it.`],
      [item.title, `Could you put in the true weight of ${item.name}?`],
    ],
    sibling({ listed }, desk) {
      const item = desk.item(({ weightGrams }) => weightGrams === listed);
      return (leader) => ({ ...leader, item });
    },
  },
  solve: (admin, { item, grams }) => editVariant(admin, item, { 'Weight in grams': grams }),
});
