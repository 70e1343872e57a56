import { type Option, optionsFrom } from './fields.tsx';

/** A query parameter with its choices. The first is what applies without it. */
export interface Filter {
  name: string;
  label: string;
  options: readonly Option[];
}

/** A list's tabs, after one for all of its rows. */
export const tabsFor = (name: string, label: string, options: readonly Option[]): Filter => ({
  name,
  label,
  options: [['', 'All'], ...options],
});

export const statusTabs = (statuses: readonly string[]): Filter => tabsFor('status', 'Status', optionsFrom(statuses));

/** A drop-down list of a list's filter bar. `all` names the choice that filters nothing. */
export const filterBy = (name: string, noun: string, options: readonly Option[], all = `All ${noun}s`): Filter => ({
  name,
  label: `Filter by ${noun}`,
  options: [['', all], ...options],
});
