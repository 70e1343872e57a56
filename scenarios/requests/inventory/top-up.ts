import { availableIn, commands, defineRequest, levelAt, STAFF, step } from '../../kit/index.ts';
import { sendLoad, transferSteps } from '../../kit/inventory.ts';
import { branch, loadOf, quietItem } from '../../kit/stock-requests.ts';

export default defineRequest({
  name: 'top-up',
  title: 'Top a location up to a target',
  from: 'supply',
  effect: 'adds',
  plant(desk) {
    const { state, random } = desk;
    const to = branch(desk);
    const item = quietItem(desk, ({ id }) => {
      const level = levelAt(state, id, to.id);
      return !!level && availableIn(level) >= 3 && availableIn(level) <= 14;
    });
    const level = desk.require(levelAt(state, item.variantId, to.id));
    const there = availableIn(level);
    return { item, to, levelId: level.id, there, target: 2 * Math.ceil((there + random.int(5, 9)) / 2) };
  },
  about: ({ item, to }) => `the target for ${item.name} at ${to.name}`,
  wordings: ({ item, to, target }) => [
    ['Top-up', `Please top ${to.name} up to ${target} of ${item.name}, from ${item.location}.`],
    [item.title, `${item.sku} at ${to.name}: target ${target}. Send what that takes from ${item.location}.`],
    [
      `Running low at ${to.name}`,
      `I was over at ${to.name}, and the shelves look good, except for ${item.name}. They should have ${target} available. Could you send the difference from ${item.location}?`,
    ],
    ['For the van', `Bring ${item.name} at ${to.name} up to ${target} with a transfer from ${item.location}, please.`],
  ],
  steps: ({ item, to, there, target }, state) => transferSteps(state, [loadOf(item, to, target - there)]),
  // The van has to bring them back, or go again.
  cost: () => 2000,
  deadline: (time) => `The driver sets off at ${time}, and takes only what has been sent by then.`,
  detail: {
    need: 'how_many',
    say: ({ target }) => `a target of ${target}`,
    other: (facts, { random }) => ({ ...facts, target: facts.target + random.pick([-2, 2]) }),
    without: ({ item, to }) => [
      ['Top-up', `I have a new target for ${item.name} at ${to.name}. Please top them up to it from ${item.location}.`],
    ],
  },
  drift(facts, { random }) {
    const sold = random.int(2, 3);
    return {
      by: STAFF.owner,
      steps: [step(commands.adjustStock, { id: facts.levelId, delta: -sold, reason: 'sold', note: 'Counter sale' })],
      facts: { ...facts, there: facts.there - sold },
    };
  },
  solve: (admin, { item, to, there, target }) => sendLoad(admin, loadOf(item, to, target - there)),
});
