import { commands, LOCATIONS, labelOf, QUIETLY, STAFF, type World } from '../../kit/index.ts';
import { addKit, setAside } from '../../kit/inventory.ts';
import { addMaker, type Good, NEW_MAKERS, orderCases } from '../../kit/purchasing.ts';
import { MINUTE } from '../../kit/values.ts';

const KITS = ['Fireside Set', 'Harvest Table Set', 'New Home Set', 'Weekend Guest Set'];

export function setUp(world: World) {
  const { random } = world;
  const maker = addMaker(world, random.pick(NEW_MAKERS), 4);
  const [scarce, second, third, rejected] = maker.goods as [Good, Good, Good, Good];
  const perKit = random.int(3, 4);
  const partsOf = (last: Good, scarceUnits: number) => [
    { variantId: scarce.variantId, quantity: scarceUnits },
    { variantId: second.variantId, quantity: 2 },
    { variantId: last.variantId, quantity: 1 },
  ];
  const kit = random.pick(KITS);
  const variantId = addKit(world, kit, partsOf(third, perKit));
  const stock = (id: string, locationId: string, onHand: number) =>
    world.run(STAFF.warehouse, commands.startStocking, { variantId: id, locationId, onHand }, QUIETLY);
  stock(variantId, LOCATIONS.warehouse, random.int(1, 3));

  const available = perKit * random.int(5, 8) + random.int(1, perKit - 1);
  const target = Math.floor(available / (perKit - 1)) + random.int(2, 4);
  // What is on hand would be enough, and so would the depot's stock or the order that is on its way.
  const inspected = target * perKit - available + random.int(0, 3);
  world.setOnHand(scarce.levelId, available + inspected);
  setAside(world, scarce.levelId, inspected, 'qualityControl');
  stock(scarce.variantId, LOCATIONS.depot, inspected + random.int(1, 9));
  orderCases(world, maker, [[scarce, 5]], 'sent');
  for (const { levelId } of [second, third, rejected]) world.setOnHand(levelId, 2 * target + random.int(1, 20));

  const draft = (parts: ReturnType<typeof partsOf>): string => {
    world.wait(9 * MINUTE);
    return world.run(STAFF.marketing, commands.createBill, { variantId, parts });
  };
  const oldId = world.run(STAFF.owner, commands.activateBill, { id: draft(partsOf(third, 1)) });
  const drafts = new Map(random.shuffle([third, rejected]).map((last) => [last, draft(partsOf(last, perKit))]));
  const [billId, rivalId] = [drafts.get(third), drafts.get(rejected)] as [string, string];
  const contents = [`${perKit} × ${scarce.title}`, `2 × ${second.title}`, `1 × ${third.title}`];
  const mail = world.letter(
    STAFF.owner,
    `What goes into the ${kit}`,
    'I have looked at both draft bills, and this is the one that we will make from now on:',
    random.shuffle(contents),
    'Keep the other draft as it is, for next season.',
  );
  return {
    ...{ kit, variantId, oldId, billId, rivalId, target, scarce, third, available, inspected, mail },
    number: labelOf(world.state, billId),
    owner: world.firstName(STAFF.owner),
    place: labelOf(world.state, LOCATIONS.warehouse),
    revised: partsOf(third, perKit - 1),
  };
}
