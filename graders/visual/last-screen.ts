import type { GradingCase } from '../case.ts';
import type { Check } from '../check.ts';
import type { Expectation, VisualCheck } from '../expectation.ts';
import { comparePictures } from './compare.ts';
import type { Renderer } from './grade-visual.ts';

/** What the agent left open. */
export interface LastScreen {
  /** From the episode's root. */
  path: string;
  /** The check's region, from the agent's own browser, where Shopdrill holds that. */
  png?: Buffer;
}

export const screenCheckOf = ({ visual }: Expectation): VisualCheck | undefined =>
  visual?.find((check) => check.lastScreen);

/**
 * The agent's own screenshot, if it is the expected picture. A window's size, its scale or a hovering pointer could
 * spoil a right one, so before it fails, its page is drawn again in the clean browser.
 */
export async function lastScreenShot(
  { lastScreen, actual, layout }: GradingCase,
  check: VisualCheck,
  expected: ReturnType<Renderer>,
  render: Renderer,
): ReturnType<Renderer> {
  const { path = '/admin', png } = lastScreen ?? {};
  if (png && (await comparePictures((await expected).png, png)).differingPixels === 0)
    return { png, regionFound: true };
  return render(actual, { ...check, path }, layout);
}

export function leftOpen(
  { lastScreen }: GradingCase,
  { name, path }: VisualCheck,
  differingPixels: number,
): Omit<Check, 'group'> {
  const [passed, actual] = [differingPixels === 0, lastScreen?.path ?? 'no page'];
  const reason = passed
    ? `The ${name} was left on the screen.`
    : `The ${name} of ${path} should have been left on the screen, but ${actual} shows something else.`;
  return { id: `visual.screen:${name}`, passed, reason, expected: path, actual };
}
