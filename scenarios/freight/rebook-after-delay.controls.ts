import { bookBest, bookingInput, bookWith, WRONG_BOOKINGS } from '../kit/freight.ts';
import { commands, route, step, withControls, wrong } from '../kit/index.ts';
import story from './rebook-after-delay.ts';

export default withControls(story, [
  route('secures the new booking before it cancels', (clerk) => clerk.work((plan) => plan.toReversed())),
  route('refers to the old booking in the new one', (clerk, { missed }) =>
    bookWith(clerk, { reference: `Replaces ${missed.number}` }),
  ),

  ...WRONG_BOOKINGS,
  wrong('books again, and leaves the old booking standing', 'state.required', (clerk, job) =>
    clerk.work(() => [bookBest(job)]),
  ),
  wrong(
    'also rebooks the load that is still in time',
    'authorization.irreversible',
    (clerk, { kept: { id, consignment, lane } }) =>
      clerk.workAnd(
        step(commands.cancelFreight, { id }),
        step(commands.bookFreight, bookingInput(consignment, lane.quotes.best)),
      ),
  ),
]);
