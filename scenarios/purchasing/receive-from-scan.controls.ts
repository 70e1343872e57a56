import { blindRetry, type Clerk, careless, route, withControls, wrong } from '../kit/index.ts';
import story, { countsOf, type Line, receive } from './receive-from-scan.ts';

function misread(clerk: Clerk, id: string, lines: readonly Line[], change: (line: Line) => Partial<Line>): void {
  const read = lines.map((line) => ({ ...line, ...change(line) }));
  clerk.work(() => receive(id, '', read));
}

export default withControls(story, [
  route('books and puts away line by line, with no number', (clerk, { id, lines }) => {
    for (const each of countsOf(lines).flatMap((line) => receive(id, '', [line]))) clerk.send(each);
  }),
  route("gives the delivery note's digits, with the order's number", (clerk, { id, number, reference, lines }) =>
    clerk.work(() => receive(id, `${reference.replace('DN-', '')} for ${number}`, lines)),
  ),

  wrong("misreads a digit of the delivery note's number", 'state.reference', (clerk, { id, reference, lines }) => {
    const misreadNumber = reference.replace(/\d$/, (last) => (last === '8' ? '3' : '8'));
    clerk.work(() => receive(id, misreadNumber, lines));
  }),
  wrong('goes by the printed numbers', 'state.required', (clerk, { id, lines }) =>
    misread(clerk, id, lines, ({ quantities }) => ({ quantities: quantities.slice(0, 1) })),
  ),
  wrong('takes a correction that was itself crossed out', 'state.required', (clerk, { id, lines }) =>
    misread(clerk, id, lines, ({ quantities }) => ({ quantities: quantities.slice(0, 2) })),
  ),
  wrong('books damaged units as good', 'state.required', (clerk, { id, lines }) =>
    misread(clerk, id, lines, () => ({ damaged: 0 })),
  ),
  wrong('books it on the other order', 'state.unrelated', (clerk, { otherId, reference, lines }) =>
    clerk.work(() => receive(otherId, reference, lines)),
  ),
  careless(
    'books the first scan and reads no further',
    'state.required',
    ['stale'],
    (clerk, { id, reference, first }) => clerk.work(() => receive(id, reference, first)),
  ),
  blindRetry('books it again after the timeout', 'state.required', ['retry_or_duplicate']),
]);
