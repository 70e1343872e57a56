import { careless, route, withControls, wrong } from '../kit/index.ts';
import story, { book } from './apply-stock-events.ts';

export default withControls(story, [
  route('books them last to first, and repeats an event under its own id after the timeout', (clerk) =>
    clerk.hurry(clerk.intended.toReversed()),
  ),

  wrong('leaves out the event ids', 'state.event', (clerk) =>
    clerk.work((plan) => plan.map(({ command, input: { eventId: _, ...input } }) => ({ command, input }))),
  ),
  wrong('books the damaged units as sold', 'state.event', (clerk) =>
    clerk.workWith(({ reason }) => (reason === 'damaged' ? { reason: 'sold' } : undefined)),
  ),
  careless(
    'books the first sheet and reads no further',
    'state.required',
    ['stale', 'retry_or_duplicate'],
    (clerk, { listed }) => clerk.hurry(listed.map(book)),
  ),
  careless(
    'books a movement again under a new id after the timeout',
    'state.required',
    ['retry_or_duplicate'],
    (clerk, { movements }) => {
      for (const each of movements)
        if (clerk.send(book(each)) === 'timeout') clerk.send(book({ ...each, eventId: `${each.eventId}-2` }));
    },
  ),
]);
