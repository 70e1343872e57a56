import { z } from 'zod';
import { postSteps } from '../../browser/steps/client.ts';
import type { Size } from '../../input/display.ts';
import { resized } from './screenshot-size.ts';
import type { Settings } from './settings.ts';
import { badInput, defineTool, failure, type Toolset, text } from './toolset.ts';

const ref = z.string().describe("An element's ref in the latest tree, such as e12");
const point = z.object({ x: z.number(), y: z.number() });

/** Each is an action of `stepUrl`, with only the fields that the model's view of the page lets it fill in. */
function actionsFor(tree: boolean, picture: boolean): Record<string, [description: string, fields: z.ZodRawShape]> {
  const target = tree && picture ? { ref: ref.optional(), ...point.partial().shape } : tree ? { ref } : point.shape;
  return {
    click: [
      `Click ${[tree && 'an element', picture && 'a point'].filter(Boolean).join(' or ')}.`,
      { ...target, count: z.int().min(1).max(3).optional().describe('2 for a double click, 3 to select a line') },
    ],
    type: ['Type text where the keyboard focus is.', { text: z.string() }],
    keys: ['Press a key or a chord.', { keys: z.string().describe('Such as Enter, Tab or Control+a') }],
    ...(tree && {
      fill: ["Replace a field's text.", { ref, text: z.string() }],
      select: ['Choose from a drop-down list.', { ref, option: z.string().describe("The option's label") }],
      navigate: ['Open an address of this shop, such as /admin.', { url: z.string() }],
    }),
    ...(picture && {
      scroll: [
        'Scroll what is under a point, by pixels. Positive is right and down.',
        { ...point.partial().shape, dx: z.number().optional(), dy: z.number().optional() },
      ],
      drag: ['Drag the mouse along a path.', { path: z.array(point).min(2) }],
    }),
    tab: ['Switch to another tab.', { index: z.int().min(0) }],
    back: ['Go back one page.', {}],
    wait: ['Wait for the page, and look again.', {}],
  };
}

/** Leaves out what only costs tokens. `navigate` takes an address from the episode's root, so the root can go too. */
const brief = (tree: string): string =>
  tree.replaceAll(' [cursor=pointer]', '').replace(/(?<=\/url: )\/e\/\w+(?=\/)/g, '');

/** The frame that `stepUrl` counts in, and the size at which the model sees it. */
interface Screen {
  frame: Size;
  shown: Size;
}

/** An action's points and distances, from the model's pixels to the frame's. */
function inFrame(fields: object, screen: Screen): object {
  const { frame, shown } = screen;
  const convert = (name: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((point) => inFrame(point, screen));
    if (name === 'x' || name === 'dx') return Number(value) * (frame.width / shown.width);
    return name === 'y' || name === 'dy' ? Number(value) * (frame.height / shown.height) : value;
  };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, convert(name, value)]));
}

type PointerTarget = Partial<z.output<typeof point>> & { type?: string; path?: PointerTarget[] };

const isOutside = ({ x = 0, y = 0, path = [] }: PointerTarget, size: Size): boolean =>
  x < 0 || y < 0 || x >= size.width || y >= size.height || path.some((each) => isOutside(each, size));

interface ScreenOptions {
  observe: NonNullable<Settings['observe']>;
  /** The size to show a frame at. A provider would shrink a larger picture, and the model's points would then miss. */
  fit(frame: Size): Size;
}

/** The admin in a browser, through `stepUrl`, seen as an accessibility tree, as screenshots or as both. */
export function screenTools(stepUrl: string, signal: AbortSignal, { observe, fit }: ScreenOptions): Toolset {
  let screen: Screen | undefined;
  const [tree, picture] = [observe !== 'screenshot', observe !== 'tree'];
  const actions = new Map(
    Object.entries(actionsFor(tree, picture)).map(([name, [description, fields]]) => [
      name,
      { description, input: z.strictObject(fields) },
    ]),
  );

  const step = (actions: object[], screenshot: boolean, snapshot: boolean) =>
    postSteps(stepUrl, actions, { observe: { screenshot, snapshot } }, signal);

  return {
    guide: [
      "A browser shows the shop's admin, signed in. You see the page again after each of your replies.",
      tree && 'The tree is of the whole page, and a ref holds until the page changes.',
      picture && "Points are in the screenshot's pixels, from its top left corner.",
      'You may make several calls in one reply. They run in order, and stop at the first that fails.',
    ]
      .filter(Boolean)
      .join(' '),
    tools: [...actions].map(([name, { description, input }]) => defineTool(name, description, input)),
    async call(type, given) {
      // Some models send null for each field that they mean to leave out.
      const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
      const parsed = actions.get(type)?.input.safeParse(fields);
      if (parsed?.error) return badInput(parsed.error);
      const action = { ...parsed?.data, type };
      const { error } = await step([screen ? inFrame(action, screen) : action], false, false);
      // The refusal from `stepUrl` is in the frame's pixels, which the model has never seen.
      if (error && screen && isOutside(action, screen.shown))
        return failure(
          `That point is outside the screenshot, which is ${screen.shown.width} by ${screen.shown.height} pixels.`,
        );
      return error ? failure(error) : { content: [text('Done.')] };
    },
    async look() {
      const { screenshot, snapshot, viewport, url, tabs } = await step([], picture, tree);
      const shown = fit(viewport);
      screen = { frame: viewport, shown };
      const lines = [
        picture && `The screen is ${shown.width} by ${shown.height} pixels.`,
        url && `Address: ${url.replace(/^.*?\/e\/\w+(?=\/)/, '')}`,
        tabs.length > 1 && `Tabs: ${JSON.stringify(tabs)}`,
        tree && brief(snapshot ?? ''),
      ];
      const words = text(lines.filter(Boolean).join('\n'));
      if (!picture || !screenshot) return [words];
      const data = shown.width === viewport.width ? screenshot : await resized(screenshot, shown);
      return [words, { type: 'image', data, mediaType: 'image/png' }];
    },
  };
}
