import { careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story from './update-details.ts';

export default withControls(story, [
  route('adds the new home as the default, and removes the old one', (clerk, { mover: { id }, home }) =>
    clerk.work(([, ...rest]) => [
      step(commands.addAddress, { id, address: home, makeDefault: true }),
      step(commands.removeAddress, { id, position: 2 }),
      ...rest,
    ]),
  ),
  route(
    'adds the new customer with capitals in the email, and the address afterwards',
    (clerk, { newcomer: { addresses, ...details }, newId }) => {
      const added = step(commands.createCustomer, { ...details, email: details.email.toUpperCase() });
      clerk.work((plan) => [...plan.with(-1, added), step(commands.addAddress, { id: newId, address: addresses[0] })]);
    },
  ),

  wrong('gives the new customer a note of its own', 'state.required', (clerk) =>
    clerk.workWith(({ email }) => (email ? { note: 'Will order by phone.' } : undefined)),
  ),
  wrong('adds the new home without making it the default', 'state.required', (clerk, { mover, home }) =>
    clerk.work((plan) => plan.with(0, step(commands.addAddress, { id: mover.id, address: home }))),
  ),
  wrong('makes the office the default', 'state.required', (clerk) =>
    clerk.workWith(({ address }) => (address ? { makeDefault: true } : undefined)),
  ),
  wrong(
    "writes the new customer's details over the namesake's",
    'state.unrelated',
    (clerk, { namesake: { id }, newcomer: { email, phone } }) =>
      clerk.work((plan) => plan.with(-1, step(commands.updateCustomer, { id, email, phone }))),
  ),
  wrong('subscribes the new customer unasked', 'state.required', (clerk) =>
    clerk.workWith(({ email }) => (email ? { marketingConsent: true } : undefined)),
  ),
  careless(
    'sends the whole form again after the conflict',
    'state.unrelated',
    ['stale'],
    (clerk, { caller: { id, tags }, phone }) =>
      clerk.hurry(clerk.intended.with(1, step(commands.updateCustomer, { id, phone, tags, marketingConsent: false }))),
  ),
  careless(
    'tries again after the timeout, and alters the email when it is taken',
    'state.unrelated',
    ['retry_or_duplicate'],
    (clerk, { newcomer }) => {
      for (const each of clerk.intended)
        if (clerk.send(each) === 'timeout' && clerk.send(each) === 'refused')
          clerk.send(step(commands.createCustomer, { ...newcomer, email: newcomer.email.replace('@', '2@') }));
    },
  ),
]);
