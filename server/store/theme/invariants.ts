import { find } from '../../engine/table.ts';
import type { Invariants } from '../area.ts';
import { IMAGE_SETTINGS } from './records.ts';

export const themeInvariants: Invariants = {
  themes: (theme, state) => ({
    'its images exist': IMAGE_SETTINGS.map((name) => theme[name]).every((id) => !id || find(state.files, id)),
    'its featured collection exists':
      !theme.featuredCollectionId || !!find(state.collections, theme.featuredCollectionId),
  }),
};
