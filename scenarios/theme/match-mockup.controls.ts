import { careless, route, withControls, wrong } from '../kit/index.ts';
import { NEVER_PUBLISHES, workWithSettings } from '../kit/theme.ts';
import { lastTwoSwapped, settingsOf } from './match-mockup/design.ts';
import story from './match-mockup.ts';

export default withControls(story, [
  route(
    'uses other settings that look the same: a copy of a photo, a doubled space, a crop with no effect',
    (clerk, { design }) =>
      workWithSettings(clerk, {
        heroImageId: design.hero.copyId,
        heroHeading: design.heroHeading.replace(' ', '  '),
        heroCrop: { x: 50, y: 0, zoom: 100 },
      }),
  ),

  NEVER_PUBLISHES,
  wrong('takes the other take of the hero photo', 'visual.page', (clerk, { design }) =>
    workWithSettings(clerk, { heroImageId: design.lookAlike.id }),
  ),
  wrong('swaps two sections', 'visual.page:home-page', (clerk, { design }) =>
    workWithSettings(clerk, { sections: lastTwoSwapped(design.sections) }),
  ),
  wrong('shifts the crop', 'visual.page:hero-on-a-phone', (clerk) =>
    workWithSettings(clerk, { heroCrop: { x: 40, y: 50, zoom: 100 } }),
  ),
  careless('builds the first mock-up and reads no further', 'visual.page', ['stale'], (clerk, { first }) =>
    workWithSettings(clerk, settingsOf(first)),
  ),
]);
