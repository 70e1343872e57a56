import { humanize } from '../../values/text.ts';
import { defineArea } from '../area.ts';
import type { Meaning } from '../kind.ts';
import type { State } from '../state.ts';
import * as themeCommands from './commands.ts';
import { themeInvariants } from './invariants.ts';
import { changedSettings, draftTheme, publishedTheme } from './lookups.ts';
import { THEME_POLICIES } from './policies.ts';
import { themes } from './queries.ts';
import { startingThemes, THEMES, type Theme } from './records.ts';

declare module '../state.ts' {
  interface Records {
    themes: Theme;
  }
  interface Permissions {
    theme: 'theme.write';
  }
}

/** The draft theme is what publishing it would change. So it follows whichever of several right looks went live. */
function draftMeaning(state: State): Meaning {
  const draft = draftTheme(state);
  const changes = changedSettings(publishedTheme(state), draft);
  return { status: draft.status, unpublishedChanges: Object.keys(changes).length > 0 ? changes : null };
}

export const themeArea = defineArea({
  kinds: {
    themes: {
      prefix: 'theme',
      noun: 'theme',
      label: (theme) => `${humanize(theme.status)} theme`,
      initialRows: startingThemes,
      meaning: (theme, { state }) => (theme.id === THEMES.draft ? draftMeaning(state) : theme),
      draftId: THEMES.draft,
      wording: ['announcement', 'heroHeading', 'heroText', 'storyHeading', 'storyText'],
    },
  },
  permissions: {
    'theme.write': { allows: "Edit and publish the shop's theme", roles: ['associate', 'marketing'] },
  },
  commands: { themeCommands },
  resources: { themes },
  invariants: themeInvariants,
  policies: THEME_POLICIES,
});
