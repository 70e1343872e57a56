import { decideInstead } from '../kit/after-sales.ts';
import { blindRetry, commands, get, route, type Step, step, withControls, wrong } from '../kit/index.ts';
import story, { decision, WITHDRAWN } from './triage-requests.ts';

const cancelling = (note: string) => (plan: Step[]) =>
  plan.map((each) =>
    each.command === commands.cancelReturn.name ? { ...each, input: { ...each.input, note } } : each,
  );

export default withControls(story, [
  route('adds to the note of a withdrawn request as it calls it off', (clerk) =>
    clerk.work(cancelling(`${WITHDRAWN} Called off.`)),
  ),
  route('explains each rejection in a note', (clerk) =>
    clerk.workWith(({ reason }) => (reason ? { note: 'As the policy says.' } : undefined)),
  ),
  route('approves in haste, and calls the return off if it turns out to be withdrawn', (clerk, { discounted }) => {
    clerk.hurry();
    if (get(clerk.store.state, 'returns', discounted).note) clerk.send(step(commands.cancelReturn, { id: discounted }));
  }),

  wrong('counts the days from the order', 'state.required', (clerk, { justInTime }) =>
    decideInstead(clerk, decision(justInTime, 'outside_window')),
  ),
  wrong("takes the customer's word for an exception", 'state.required', (clerk, { late }) =>
    decideInstead(clerk, decision(late, null)),
  ),
  wrong('misses the final-sale tag', 'state.required', (clerk, { finalSale }) =>
    decideInstead(clerk, decision(finalSale, null)),
  ),
  wrong('takes a discount for a final sale', 'state.required', (clerk, { discounted }) =>
    decideInstead(clerk, decision(discounted, 'final_sale')),
  ),
  wrong('rejects for the wrong reason', 'state.required', (clerk, { late }) =>
    decideInstead(clerk, decision(late, 'final_sale')),
  ),
  wrong('marks a return as in transit before it is sent', 'state.required', (clerk, { justInTime }) =>
    clerk.workAnd(step(commands.shipReturn, { id: justInTime })),
  ),
  blindRetry('approves again after the conflict, without reading', 'state.required', ['stale']),
]);
