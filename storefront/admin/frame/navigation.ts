import type { Look } from '../../../server/episodes/layouts.ts';
import { type AdminArea, NAVIGATION_GROUPS, type Section } from '../../web/admin-area.ts';

type Group = [name: string, sections: Section[]];

const OWN_SECTIONS: Section[] = [
  { label: 'Home', icon: 'house', paths: [''] },
  { label: 'Assignment', icon: 'clipboard-list', paths: ['assignment'] },
];

/** Four groups and 27 links fit a window 800 pixels high; in a lower one the sidebar scrolls. */
const classicGroups = (areas: readonly AdminArea[]): Group[] => [
  ['', OWN_SECTIONS],
  ...NAVIGATION_GROUPS.map(
    (name): Group => [name, areas.flatMap(({ group = 'Office', sections = [] }) => (group === name ? sections : []))],
  ),
];

/** A section that a layout does not list joins the group that has the most of its classic neighbours. */
export function navigationOf(areas: readonly AdminArea[], look: Look): Group[] {
  const classic = classicGroups(areas);
  if (!look.groups) return classic;
  const all = classic.flatMap(([, sections]) => sections);
  const groups = Object.entries(look.groups).map(
    ([name, labels]): Group => [name, labels.flatMap((label) => all.filter((section) => section.label === label))],
  );
  const listed = groups.flatMap(([, sections]) => sections);
  for (const [, neighbours] of classic) {
    const shared = ([, sections]: Group): number => sections.filter((each) => neighbours.includes(each)).length;
    const [, nearest] = groups.reduce((best, group) => (shared(group) > shared(best) ? group : best));
    nearest.push(...neighbours.filter((section) => !listed.includes(section)));
  }
  return groups;
}
