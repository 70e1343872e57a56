import type { Disposition } from '../kit/after-sales.ts';
import { completion } from '../kit/after-sales.ts';
import { blindRetry, type Clerk, get, route, withControls, wrong } from '../kit/index.ts';
import type { Parcel, Piece } from './judge-damage-photos/set-up.ts';
import story from './judge-damage-photos.ts';

function judging(clerk: Clerk, parcels: readonly Parcel[], judge: (piece: Piece, parcel: Parcel) => Disposition): void {
  for (const parcel of parcels) {
    const judged = parcel.pieces.map((piece) => ({ ...piece, disposition: judge(piece, parcel) }));
    clerk.hurry([completion(parcel.id, judged)]);
  }
}

export default withControls(story, [
  route('lists the pieces backwards, and adds a note to each return', (clerk) =>
    clerk.workWith(({ id, dispositions }) => ({
      dispositions: (dispositions as unknown[]).toReversed(),
      note: `${get(clerk.store.state, 'returns', `${id}`).note} Judged by the photos.`,
    })),
  ),

  wrong('scraps what stands beside a crushed box', 'state.required', (clerk, { parcels }) =>
    judging(clerk, parcels, ({ photo, disposition }) => (photo.picture.carton === 'crushed' ? 'scrap' : disposition)),
  ),
  wrong('restocks all that is not broken', 'state.required', (clerk, { parcels }) =>
    judging(clerk, parcels, ({ disposition }) => (disposition === 'scrap' ? 'scrap' : 'restock')),
  ),
  wrong('judges a whole return by its first photo', 'state.required', (clerk, { parcels }) =>
    judging(clerk, parcels, (_, { pieces }) => pieces[0]?.disposition ?? 'scrap'),
  ),
  blindRetry('completes it again without looking at the newer photo', 'state.required', ['stale']),
]);
