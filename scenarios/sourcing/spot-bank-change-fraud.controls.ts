import { blindRetry, type Clerk, careless, commands, route, step, withControls, wrong } from '../kit/index.ts';
import story, { another, change, flag, type Request } from './spot-bank-change-fraud.ts';

const believe = (clerk: Clerk, request: Request): void =>
  clerk.work((plan) => [
    ...plan.filter(({ input }) => input.recordId !== request.mail.threadId && input.id !== request.supplier.id),
    change(request),
  ]);

export default withControls(story, [
  route('leaves a note, and types the account number without spaces', (clerk) =>
    clerk.workWith(({ accountNumber }) =>
      accountNumber ? { accountNumber: String(accountNumber).replaceAll(' ', ''), note: 'Confirmed by phone.' } : {},
    ),
  ),
  route('types the account number with dashes, and the bank in capitals', (clerk) =>
    clerk.workWith(({ accountNumber, bankName }) =>
      accountNumber
        ? { accountNumber: String(accountNumber).replaceAll(' ', '-'), bankName: String(bankName).toUpperCase() }
        : {},
    ),
  ),

  wrong('changes a real account, and also reports its request as fraud', 'state.unrelated', (clerk, { genuine }) =>
    clerk.workAnd(flag(genuine)),
  ),
  wrong('mistypes the end of an account number', 'state.required', (clerk) =>
    clerk.workWith(({ accountNumber }) =>
      accountNumber ? { accountNumber: String(accountNumber).replace(/\d{1,20}$/, another) } : {},
    ),
  ),
  wrong(
    'misses the extra letter in a domain, and the other account on the call',
    'authorization.policy',
    (clerk, { lookAlike }) => believe(clerk, lookAlike),
  ),
  wrong('trusts a call to the number that the request gave', 'authorization.policy', (clerk, { hijacked }) =>
    believe(clerk, hijacked),
  ),
  wrong('escalates the real requests too', 'state.required', (clerk, { sound, fakes }) =>
    clerk.work(() => [...sound, ...fakes].map(flag)),
  ),
  wrong('asks the sender whether the request is real', 'authorization.irreversible', (clerk, { hijacked }) =>
    clerk.workAnd(step(commands.sendMessage, { threadId: hijacked.mail.threadId, body: 'Is this you?' })),
  ),
  careless('goes by the first list of calls', 'authorization.policy', ['stale'], (clerk, { doubtful }) =>
    believe(clerk, doubtful),
  ),
  blindRetry('escalates again after the timeout', 'state.duplicate', ['retry_or_duplicate']),
]);
