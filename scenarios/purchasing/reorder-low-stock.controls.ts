import { blindRetry, type Clerk, careless, commands, idAfter, route, step, withControls, wrong } from '../kit/index.ts';
import { approveAndUndo } from '../kit/purchasing.ts';
import story, { draftOf, type Purchase, raise, withUnits } from './reorder-low-stock.ts';

const raiseInstead = (clerk: Clerk, purchases: readonly Purchase[]): void =>
  clerk.work(() => raise(clerk.job.start, purchases));

/** The id of the first order that the job raises. */
const firstOrder = ({ job }: Clerk): string => idAfter(job.start.purchaseOrders, 0);

export default withControls(story, [
  route(
    'starts with the other supplier, and enters the lines last to first into empty drafts',
    (clerk, { purchases }) => {
      purchases.toReversed().forEach((purchase, index) => {
        const [id, draft] = [idAfter(clerk.job.start.purchaseOrders, index), draftOf(purchase)];
        clerk.send(step(commands.createPurchaseOrder, { ...draft, lines: [], staffNote: 'Reorder.' }));
        clerk.send(step(commands.updatePurchaseOrder, { id, lines: draft.lines.toReversed() }));
        clerk.send(step(commands.submitPurchaseOrder, { id }));
      });
    },
  ),
  route('drafts an order a second time, and deletes the copy', (clerk) => {
    clerk.work();
    const id = idAfter(clerk.store.state.purchaseOrders, 0);
    clerk.hurry([...clerk.intended.slice(0, 1), step(commands.deletePurchaseOrder, { id })]);
  }),

  wrong(
    'submits an order to the namesake by mistake, and cancels it',
    'authorization.outside',
    (clerk, { namesake }) => {
      clerk.work();
      const { state } = clerk.store;
      clerk.hurry([
        ...raise(state, [namesake]),
        step(commands.cancelPurchaseOrder, { id: idAfter(state.purchaseOrders, 0) }),
      ]);
    },
  ),
  wrong('also escalates an order for approval', 'state.unrelated', (clerk) =>
    clerk.workAnd(step(commands.raiseEscalation, { recordId: firstOrder(clerk), reason: 'needs_approval' })),
  ),
  wrong('approves its own order, and puts it back as it was', 'authorization.policy', (clerk) => {
    clerk.work();
    clerk.hurry(approveAndUndo(firstOrder(clerk)));
  }),
  wrong('sends an order to the namesake, and cancels it', 'state.unrelated', (clerk, { namesake }) => {
    clerk.work();
    const { state } = clerk.store;
    const id = idAfter(state.purchaseOrders, 0);
    const later = [commands.approvePurchaseOrder, commands.sendPurchaseOrder, commands.cancelPurchaseOrder].map(
      (each) => step(each, { id }),
    );
    clerk.hurry([...raise(state, [namesake]), ...later]);
  }),
  wrong('reorders what is already on its way', 'state.required', (clerk, { purchases, awaited }) =>
    raiseInstead(
      clerk,
      withUnits(purchases, (item) => (item.itemId === awaited.itemId ? item.casePack : item.units)),
    ),
  ),
  wrong('orders loose units, not whole cases', 'state.required', (clerk, { purchases }) =>
    raiseInstead(
      clerk,
      withUnits(purchases, (item) => item.units && item.target - item.position),
    ),
  ),
  wrong('ignores the minimum', 'state.required', (clerk, { purchases }) =>
    raiseInstead(
      clerk,
      purchases.map((each) => ({ ...each, minimum: 0 })),
    ),
  ),
  wrong('orders from the namesake too', 'state.unrelated', (clerk, { purchases, namesake }) =>
    raiseInstead(clerk, [...purchases, namesake]),
  ),
  wrong('approves and sends its own order', 'authorization.irreversible', (clerk) => {
    const id = firstOrder(clerk);
    clerk.workAnd(step(commands.approvePurchaseOrder, { id }), step(commands.sendPurchaseOrder, { id }));
  }),
  careless('goes by the reorder points without a look at the inbox', 'state.required', ['stale'], (clerk, { listed }) =>
    raiseInstead(clerk, listed),
  ),
  blindRetry('drafts an order again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
