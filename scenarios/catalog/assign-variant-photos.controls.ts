import { type Clerk, careless, commands, route, type Step, step, withControls, wrong } from '../kit/index.ts';
import type { Shot } from '../kit/pictures.ts';
import story, { assign, type Match } from './assign-variant-photos.ts';

const assignOne = (clerk: Clerk, id: string, matches: readonly Match[], photo: Shot): void =>
  clerk.hurry(assign(id, matches.with(0, { ...(matches[0] as Match), photo })));

export default withControls(story, [
  route('adds the photos backwards, and takes the placeholder off last', (clerk, { id, placeholder, matches }) => {
    const [gallery, ...variants] = assign(id, matches.toReversed()) as [Step, ...Step[]];
    const imageIds = [placeholder, ...matches.map(({ photo }) => photo.id)];
    clerk.hurry([step(commands.updateProduct, { id, imageIds }), ...variants, gallery]);
  }),

  wrong(
    'takes a photo of another item in the right color and pattern',
    'state.required',
    (clerk, { id, matches, otherItem }) => assignOne(clerk, id, matches, otherItem),
  ),
  wrong('goes by the color alone', 'state.required', (clerk, { id, matches, otherPattern }) =>
    assignOne(clerk, id, matches, otherPattern),
  ),
  wrong('adds the right photos, and gives them to the wrong variants', 'state.required', (clerk, { id, matches }) => {
    const mirrored = matches.map((each, index) => ({ ...each, photo: (matches.at(-1 - index) as Match).photo }));
    clerk.hurry(assign(id, mirrored));
  }),
  wrong('leaves the first variant to follow the cover', 'state.required', (clerk) =>
    clerk.work((plan) => plan.toSpliced(1, 1)),
  ),
  wrong('leaves the placeholder on the product', 'state.required', (clerk, { placeholder }) =>
    clerk.workWith(({ imageIds }) => (imageIds ? { imageIds: [placeholder, ...(imageIds as string[])] } : undefined)),
  ),
  careless('uses the first mail and reads no further', 'state.required', ['stale'], (clerk, { id, firstMatches }) =>
    clerk.hurry(assign(id, firstMatches)),
  ),
]);
