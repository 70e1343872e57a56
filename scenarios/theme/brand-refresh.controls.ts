import { careless, route, withControls, wrong } from '../kit/index.ts';
import { DEFAULT_SETTINGS, drafting, NEVER_PUBLISHES, publishing, workWithSettings } from '../kit/theme.ts';
import story, { settingsOf } from './brand-refresh.ts';

export default withControls(story, [
  route('undoes the experiment by hand, and types the colors in lower case', (clerk, { current }) => {
    const { announcement, heroHeading } = DEFAULT_SETTINGS;
    const typed = Object.entries(current.colors).map(([setting, hex]) => [setting, hex.slice(1).toLowerCase()]);
    clerk.send(publishing({ ...settingsOf(current), ...Object.fromEntries(typed), announcement, heroHeading }));
  }),
  route('also colors the hidden announcement bar', (clerk, { current }) =>
    workWithSettings(clerk, { barColor: current.colors.heroColor }),
  ),

  NEVER_PUBLISHES,
  wrong('publishes the experiment along with the brand', 'state.unrelated', (clerk) =>
    clerk.work((plan) => plan.slice(1)),
  ),
  wrong('publishes the experiment, and then takes it down', 'authorization.policy', (clerk, { current }) => {
    const { announcement, heroHeading } = DEFAULT_SETTINGS;
    clerk.hurry([publishing(settingsOf(current)), publishing({ announcement, heroHeading })]);
  }),
  wrong('takes the logo with the right mark and the other lettering', 'state.required', (clerk, { otherLogo }) =>
    workWithSettings(clerk, { logoId: otherLogo?.id }),
  ),
  wrong('leaves another change waiting in the draft', 'state.required', (clerk) =>
    clerk.workAnd(drafting({ bodyFont: 'Caveat' })),
  ),
  careless('follows the first sheet and reads no further', 'state.required', ['stale'], (clerk, { first }) =>
    workWithSettings(clerk, settingsOf(first)),
  ),
]);
