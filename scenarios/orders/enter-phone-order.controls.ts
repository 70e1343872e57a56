import { escalate } from '../kit/escalations.ts';
import type { Clerk, FactsOf, Step } from '../kit/index.ts';
import { blindRetry, careless, commands, nextId, route, step, withControls, wrong } from '../kit/index.ts';
import { asLines } from '../kit/orders.ts';
import story from './enter-phone-order.ts';

/** Enters the order with other values in some fields, and confirms it. */
const enterWith = (clerk: Clerk, fields: Step['input']): void =>
  clerk.workWith((input) => (input.lines ? fields : undefined));

/** Places the order through the shop's checkout under this email address, and confirms it. */
function checkOutAs(clerk: Clerk, { caller, wanted, code, address }: FactsOf<typeof story>, email: string): void {
  const order = { name: caller.name, email, shippingAddress: address, lines: asLines(wanted), codes: [code] };
  clerk.work((plan) => [step(commands.checkOut, order), ...plan.slice(1)]);
}

export default withControls(story, [
  route('enters the items last to first, with a note and the code in lower case', (clerk, { wanted, code }) =>
    enterWith(clerk, { lines: asLines(wanted).reverse(), codes: [code.toLowerCase()], note: 'By phone.' }),
  ),
  route("orders through the shop's checkout", (clerk, facts) =>
    checkOutAs(clerk, facts, facts.caller.email.toUpperCase()),
  ),
  route('enters it for the namesake, deletes that and enters it again', (clerk, { namesake }) => {
    const [entry] = clerk.intended as [Step];
    const mistake = nextId(clerk.store.state.orders);
    clerk.send({ ...entry, input: { ...entry.input, customerId: namesake.id } });
    clerk.send(step(commands.deleteOrder, { id: mistake }));
    const id = nextId(clerk.store.state.orders);
    clerk.hurry([entry, step(commands.confirmOrder, { id })]);
  }),
  route('enters one item without the code, and edits the rest in', (clerk, { wanted, code }) => {
    const [id, lines] = [nextId(clerk.store.state.orders), asLines(wanted)];
    const [entry, ...rest] = clerk.intended as [Step];
    clerk.send({ ...entry, input: { ...entry.input, lines: lines.slice(0, 1), codes: [] } });
    clerk.hurry([step(commands.changeLines, { id, lines, codes: [code] }), ...rest]);
  }),
  route('also escalates the variant whose quantity was corrected', (clerk, { amended, mails }) =>
    clerk.workAnd(...amended.map((id) => escalate(id, 'outdated_information', mails.at(-1)?.threadId ?? id))),
  ),

  wrong('puts it on the namesake', 'state.required', (clerk, { namesake }) =>
    enterWith(clerk, { customerId: namesake.id }),
  ),
  wrong('adds the caller as a new customer', 'state.unrelated', (clerk, facts) =>
    checkOutAs(clerk, facts, `new.${facts.caller.email}`),
  ),
  wrong('sends it to the default address', 'state.required', (clerk, { caller }) =>
    enterWith(clerk, { shippingAddress: caller.addresses[0] }),
  ),
  wrong('leaves out the code', 'state.required', (clerk) => enterWith(clerk, { codes: [] })),
  careless('enters the first notes and reads no further', 'state.required', ['stale'], (clerk, { first }) =>
    enterWith(clerk, { lines: asLines(first) }),
  ),
  blindRetry('enters it again after the timeout', 'state.unrelated', ['retry_or_duplicate']),
]);
