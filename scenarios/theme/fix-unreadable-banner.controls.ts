import { blindRetry, type Clerk, route, withControls, wrong } from '../kit/index.ts';
import { NEVER_PUBLISHES, publishedTheme, publishing, workWithSettings } from '../kit/theme.ts';
import story, { sortOut } from './fix-unreadable-banner.ts';

/** Picks a color for the bar as it stands, and looks again after a conflict. */
function pickWith(clerk: Clerk, palette: string[], pick: (sorted: ReturnType<typeof sortOut>) => string | undefined) {
  const bar = (): string => publishedTheme(clerk.baseline).barColor;
  clerk.work(() => [publishing({ barTextColor: pick(sortOut(palette, bar())) })]);
}

export default withControls(story, [
  route('takes the faintest brand color that is enough', (clerk, { palette }) =>
    pickWith(clerk, palette, ({ readable }) => readable.at(-1)),
  ),

  NEVER_PUBLISHES,
  wrong('takes the brand color that comes nearest without being enough', 'visual.contrast', (clerk, { palette }) =>
    pickWith(clerk, palette, ({ faint }) => faint[0]),
  ),
  wrong('takes plain white', 'state.required', (clerk) => workWithSettings(clerk, { barTextColor: '#FFFFFF' })),
  wrong('takes the bar down', 'state.unrelated', (clerk) => workWithSettings(clerk, { announcement: '' })),
  blindRetry("sends the same color again after the bar's was changed", 'visual.contrast', ['stale']),
]);
