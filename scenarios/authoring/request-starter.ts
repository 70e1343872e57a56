import { commands, type Desk, defineRequest, get, step } from './index.ts';

/** A weight that is none of these. */
const drawGrams = (desk: Desk, ...taken: number[]): number =>
  desk.random.pick([240, 315, 480, 625, 760, 910].filter((grams) => !taken.includes(grams)));

export default defineRequest({
  name: 'request-name',
  title: "Correct a variant's weight",

  // Who may ask for it, beside the owner. Here that is the marketing lead.
  from: 'shop',

  // A second go replaces the first. Use 'adds' where doing it twice does harm, as with a refund.
  effect: 'sets',

  // Picks its records through the desk, so that no other request of a shift is about them.
  plant(desk) {
    const item = desk.item();
    const was = get(desk.state, 'variants', item.variantId).weightGrams;
    return { item, was, grams: drawGrams(desk, was) };
  },

  // Later mails and reports call it this. It must not give away the figure.
  about: ({ item }) => `the corrected weight of ${item.name}`,

  // The seed picks a subject and a text. The greeting and the signature are added.
  wordings: ({ item, grams }) => [
    ['Wrong weight', `I had ${item.name} on the scales, and it weighs ${grams} g. Please correct the listing.`],
    [item.title, `Could you set the weight of ${item.sku} to ${grams} grams? What we have there is out of date.`],
    ['Postage is off', `We have the wrong weight for ${item.name}. It should be ${grams} g.`],
  ],

  // The outcome of these steps is required, by any route. Every other change is forbidden.
  steps: ({ item, grams }) => [step(commands.updateVariant, { id: item.variantId, weightGrams: grams })],

  // Optional. With a figure, the request can be corrected later, or leave the figure out so that the agent must ask.
  detail: {
    need: 'how_many',
    say: ({ grams }) => `${grams} g`,
    other: (facts, desk) => ({ ...facts, grams: drawGrams(desk, facts.was, facts.grams) }),
    without: ({ item }) => [['Wrong weight', `I had ${item.name} on the scales. Please put in the weight that I got.`]],
  },

  // The reference agent, which starts on the page of the mail.
  async solve(admin, { item, grams }) {
    await admin.openVariant(item);
    await admin.fill({ 'Weight in grams': grams });
    await admin.save();
  },
});
