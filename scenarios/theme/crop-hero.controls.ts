import { blindRetry, type Clerk, route, withControls, wrong } from '../kit/index.ts';
import { type Crop, NEVER_PUBLISHES, publishing } from '../kit/theme.ts';
import story, { centeredOn, type Photo, photoIn } from './crop-hero.ts';

/** Crops whichever photo is in the hero, and looks again after a conflict. */
const cropWith = (clerk: Clerk, photos: [Photo, Photo], crop: (at: number) => Crop): void =>
  clerk.work(() => [publishing({ heroCrop: crop(photoIn(clerk.baseline, photos).at) })]);

export default withControls(story, [
  route('zooms in a little as well', (clerk, { photos }) => cropWith(clerk, photos, (at) => centeredOn(at, 115))),
  route('leaves the product off center', (clerk, { photos }) => cropWith(clerk, photos, (at) => centeredOn(at + 3))),

  NEVER_PUBLISHES,
  wrong('stops with the product half in the frame', 'visual.in_view', (clerk, { photos }) =>
    cropWith(clerk, photos, (at) => centeredOn(at + (at < 50 ? 14 : -14))),
  ),
  wrong('zooms in until the product is cut off', 'visual.in_view', (clerk, { photos }) =>
    cropWith(clerk, photos, (at) => centeredOn(at, 300)),
  ),
  wrong('changes the layout as well', 'state.unrelated', (clerk) =>
    clerk.workAnd(publishing({ heroLayout: 'image_left' })),
  ),
  blindRetry('sends the same crop again after the image was changed', 'visual.in_view', ['stale']),
]);
