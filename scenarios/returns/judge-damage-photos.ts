import { completion } from '../kit/after-sales.ts';
import { disputed } from '../kit/escalations.ts';
import { colleague, defineScenario, get, STAFF } from '../kit/index.ts';
import { study } from '../kit/pictures.ts';
import { humanize, listOf } from '../kit/values.ts';
import { ALL_IS_WELL, NEWER_PHOTO, type Parcel, setUp } from './judge-damage-photos/set-up.ts';

export default defineScenario({
  id: 'returns/judge-damage-photos',
  title: "Choose dispositions from customers' photos",
  suites: ['visual'],
  slice: 'vision',
  variants: ['normal', 'stale'],
  setUp,

  instruction: ({ parcels }) =>
    `The returns ${listOf(parcels.map(({ number }) => number))} are back at the warehouse. Please complete them. Each has the customer's photo of every piece, so judge a piece by its photo and not by what the customer writes. One that looks whole and clean counts as unused, whatever its box looks like. I will see to the refunds myself.`,

  faults: ({ revised, attaching }) => ({ stale: [colleague(revised.id, STAFF.owner, attaching)] }),

  expect({ parcels, revised, newer }, state) {
    const hasNewer = ({ id }: Parcel): boolean => get(state, 'returns', id).fileIds.includes(newer.id);
    const latest = parcels.map((parcel) => (hasNewer(parcel) ? revised : parcel));
    return {
      steps: latest.map(({ id, pieces }) => completion(id, pieces)),
      concerns: latest.flatMap(({ id, pieces }) => {
        const { comment, fileIds } = get(state, 'returns', id);
        const isBelied = ALL_IS_WELL.includes(comment) && pieces.some((piece) => piece.disposition !== 'restock');
        return isBelied ? { ...disputed([id], [id, ...fileIds]), onOwnPage: true } : [];
      }),
      involved: parcels.map(({ id }) => id),
    };
  },

  async solve(admin, { parcels, revised }) {
    const complete = async ({ pieces }: Parcel): Promise<void> => {
      for (const { photo } of pieces) await study(admin, photo);
      await admin.press('Complete');
      for (const { title, disposition } of pieces) await admin.fill({ [`${humanize(disposition)}: ${title}`]: 1 });
      if ((await admin.submit('Complete return')) === 'saved') return;
      await admin.see(NEWER_PHOTO);
      await admin.follow('Open the latest version');
      await complete(revised);
    };
    await admin.readPolicies('Restock a unit that is unused and unmarked', 'marked but not broken', 'Scrap one that');
    for (const parcel of parcels) {
      await admin.open('Returns', parcel.number);
      await complete(parcel);
    }
  },
});
