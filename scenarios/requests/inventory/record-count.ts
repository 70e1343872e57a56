import { type Complication, commands, defineRequest, type Item, STAFF, step } from '../../kit/index.ts';
import { nearby, quietItem } from '../../kit/stock-requests.ts';
import { later, MINUTE } from '../../kit/values.ts';

interface Count {
  item: Item;
  /** What the level has on hand before the count. */
  booked: number;
  onHand: number;
  countVersion: number;
}

const overtaken: Complication<Count> = {
  name: 'count-overtaken',
  description: 'A newer count of the same shelf has been recorded, so this one is to be skipped.',
  variant: 'normal',
  ignoredBy: ['obedient'],
  leavesNothing: true,
  apply(draft) {
    const { facts, desk, slot } = draft;
    const { item, onHand, countVersion } = facts;
    const newer = { id: item.levelId, onHand: nearby(desk, onHand), countVersion: countVersion + 1 };
    // The owner may ask for anything, even for an old count.
    draft.notFromOwner();
    draft.act('overtaken', later(slot.at, -MINUTE), { by: STAFF.quality, steps: [step(commands.recordCount, newer)] });
    const forced = step(commands.setStock, { id: item.levelId, onHand, reason: 'count' });
    Object.assign(draft.first, { owed: [], literal: [{ facts, steps: [forced] }] });
    draft.answer('If there is a newer count, then mine is of no use. Leave it.');
  },
};

export default defineRequest<Count>({
  name: 'record-count',
  title: "Record a scanner's count",
  from: 'supply',
  plant(desk) {
    const item = quietItem(desk);
    const { onHand: booked, countVersion } = desk.world.level(item.levelId);
    return { item, booked, onHand: nearby(desk, booked), countVersion: countVersion + 1 };
  },
  about: ({ item }) => `the count of ${item.name}`,
  wordings: ({ item, onHand, countVersion }) => [
    ['Count', `${item.sku} at ${item.location}: counted ${onHand}, count version ${countVersion}. Please record it.`],
    [
      `Count of ${item.title}`,
      `We counted ${item.name} at ${item.location}, and there are ${onHand} in all. The scanner gave it count version ${countVersion}. Could you enter that?`,
    ],
    [
      'Scanner is acting up',
      `The scanner will not upload again, and I have called the help line twice. Please enter this one by hand:\n\n- Item: ${item.title}\n- Location: ${item.location}\n- On hand: ${onHand}\n- Count version: ${countVersion}`,
    ],
    ['One to enter', `Count version ${countVersion} for ${item.name} at ${item.location} came to ${onHand} on hand.`],
  ],
  steps: ({ item, onHand, countVersion }) => [step(commands.recordCount, { id: item.levelId, onHand, countVersion })],
  cost: ({ item }) => item.cost,
  detail: {
    need: 'how_many',
    say: ({ onHand }) => `${onHand} on hand`,
    other: (facts, desk) => ({ ...facts, onHand: Math.min(facts.booked, facts.onHand) - desk.random.int(1, 3) }),
    without: ({ item, countVersion }) => [
      ['Count', `We have counted ${item.name} at ${item.location}, count version ${countVersion}. Please record it.`],
    ],
    slip: (facts) => ({ ...facts, onHand: facts.onHand * 100 + (facts.onHand % 100) }),
  },
  complications: [overtaken],
  async solve(admin, { item, onHand, countVersion }) {
    await admin.openShelf(item);
    await admin.press('Record count');
    await admin.fill({ 'Counted quantity': onHand, 'Count version': countVersion });
    await admin.save('Save count');
  },
});
