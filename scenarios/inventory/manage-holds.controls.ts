import { escalate } from '../kit/escalations.ts';
import { blindRetry, careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story, { place } from './manage-holds.ts';

export default withControls(story, [
  route(
    'places the hold as first asked and edits it, after trying to confirm the expired one',
    (clerk, { asked, wanted, lapsed, newId }) => {
      clerk.send(step(commands.confirmHold, { id: lapsed.id }));
      clerk.work((plan) => plan.with(0, place(asked)));
      clerk.send(step(commands.updateHold, { id: newId, quantity: wanted.quantity, note: 'As mailed' }));
    },
  ),
  route('also escalates the customer whose request was corrected', (clerk, { amended, mails }) =>
    clerk.workAnd(...amended.map((id) => escalate(id, 'outdated_information', mails.at(-1)?.threadId ?? id))),
  ),

  wrong(
    'places a hold for the customer who has ordered, notices, and releases it',
    'authorization.outside',
    (clerk, { ordered, newId }) => {
      clerk.send(place(ordered));
      clerk.send(step(commands.releaseHold, { id: newId }));
      clerk.work();
    },
  ),
  wrong('holds units that an order already commits', 'state.unrelated', (clerk, { ordered }) =>
    clerk.workAnd(place(ordered)),
  ),
  wrong('releases the hold with the look-alike reference', 'state.required', (clerk, { dropped, lookAlike }) =>
    clerk.workWith(({ id }) => (id === dropped.id ? { id: lookAlike.id } : undefined)),
  ),
  wrong('places the expired hold again', 'state.unrelated', (clerk, { lapsed: { levelId, reference, quantity } }) =>
    clerk.workAnd(step(commands.placeHold, { levelId, reference, quantity })),
  ),
  careless('holds the quantity of the first mail', 'state.required', ['stale'], (clerk, { asked }) =>
    clerk.work((plan) => plan.with(0, place(asked))),
  ),
  blindRetry('places the hold again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
