import { expect, test } from 'vitest';
import { chordsIn } from '../../../runner/browser/steps/keys.ts';
import { actionsFor, stepRequest, stepsIn } from '../../../runner/browser/steps/request.ts';

const FRAME = { width: 1280, height: 800 };
const translate = (dialect, given) =>
  stepsIn(stepRequest.parse({ dialect, actions: [given] })).flatMap((each) => actionsFor(each, dialect, FRAME));

test.each([
  ['ctrl+a', 'ControlOrMeta+KeyA'],
  ['CTRL+A', 'ControlOrMeta+KeyA'],
  ['cmd+a', 'ControlOrMeta+KeyA'],
  ['a+Control_L', 'ControlOrMeta+KeyA'],
  ['Ctrl + A', 'ControlOrMeta+KeyA'],
  ['ctrl-a', 'ControlOrMeta+KeyA'],
  ['shift+ctrl+Tab', 'ControlOrMeta+Shift+Tab'],
  ['ctrl++', 'ControlOrMeta++'],
  ['+', '+'],
  ['A', 'A'],
  ['Return', 'Enter'],
  ['KP_Enter', 'Enter'],
  ['ESC', 'Escape'],
  ['Page_Down', 'PageDown'],
  ['page down', 'PageDown'],
  ['ARROWLEFT', 'ArrowLeft'],
  ['alt+Left', 'Alt+ArrowLeft'],
  ['minus', '-'],
  [' ', 'Space'],
  ['BackSpace BackSpace Delete', 'Backspace Backspace Delete'],
])('the keys "%s" are %s', (given, meant) => {
  expect(
    chordsIn(given)
      .map((chord) => chord.join('+'))
      .join(' '),
  ).toBe(meant);
});

const use = (toolset_name, name, input) => ({ type: 'tool_use', id: 'toolu_1', toolset_name, name, input });
const click = (x, y, more) => ({ type: 'click', x, y, button: 'left', count: 1, ...more });
const keys = (chord, repeat = 1) => ({ type: 'keys', keys: chord, repeat });
const drag = (x0, y0, x1, y1) => ({
  type: 'drag',
  path: [
    { x: x0, y: y0 },
    { x: x1, y: y1 },
  ],
});

test.each([
  ['anthropic', { action: 'left_click', coordinate: [10, 20], text: 'shift' }, [click(10, 20, { hold: 'shift' })]],
  ['anthropic', { action: 'left_click' }, [{ type: 'click', button: 'left', count: 1 }]],
  ['anthropic', use(undefined, 'computer', { action: 'key', text: 'Return' }), [keys('Return')]],
  ['anthropic', use('computer', 'triple_click', { coordinate: [1, 2], text: null }), [click(1, 2, { count: 3 })]],
  ['anthropic', use('computer', 'key', { text: 'Tab', repeat: 3 }), [keys('Tab', 3)]],
  ['anthropic', { action: 'left_click_drag', start_coordinate: [1, 2], coordinate: [3, 4] }, [drag(1, 2, 3, 4)]],
  [
    'anthropic',
    { action: 'scroll', coordinate: [5, 6], scroll_direction: 'up', scroll_amount: 2 },
    [{ type: 'scroll', x: 5, y: 6, dx: 0, dy: -200 }],
  ],
  [
    'anthropic',
    use('browser', 'left_click', { target: { type: 'ref', ref: 'e7' }, tab_id: '1' }),
    [
      { type: 'tab', index: 1 },
      { type: 'click', ref: 'e7', button: 'left', count: 1 },
    ],
  ],
  [
    'anthropic',
    use('browser', 'right_click', { target: { type: 'coordinate', x: 3, y: 4 } }),
    [click(3, 4, { button: 'right' })],
  ],
  [
    'anthropic',
    use('browser', 'form_input', { target: { type: 'ref', ref: 'e7' }, value: true }),
    [{ type: 'fill', ref: 'e7', text: 'true' }],
  ],
  ['anthropic', use('browser', 'navigate', { url: 'back' }), [{ type: 'back' }]],
  ['openai', { type: 'click', x: 1, y: 2, button: 'wheel', keys: null }, [click(1, 2, { button: 'middle' })]],
  ['openai', { type: 'click', x: 1, y: 2, button: 'back' }, [{ type: 'back' }]],
  ['openai', { type: 'keypress', keys: ['CTRL', 'A'] }, [keys('ctrl+a')]],
  ['openai', { ...drag(1, 2, 3, 4), keys: ['SHIFT'] }, [{ ...drag(1, 2, 3, 4), hold: 'shift' }]],
  [
    'openai',
    { type: 'scroll', x: 1, y: 2, scroll_x: 0, scroll_y: 500 },
    [{ type: 'scroll', x: 1, y: 2, dx: 0, dy: 500 }],
  ],
  [
    'openai',
    { type: 'computer_call', call_id: 'c', actions: [{ type: 'double_click', x: 1, y: 2 }, { type: 'screenshot' }] },
    [click(1, 2, { count: 2 }), { type: 'wait' }],
  ],
  ['openai', { type: 'computer_call', action: { type: 'type', text: 'a' } }, [{ type: 'type', text: 'a' }]],
  ['gemini', { name: 'click', args: { x: 500, y: 250, intent: 'Open it' } }, [click(640, 200)]],
  ['gemini', { functionCall: { name: 'click_at', args: { x: 1000, y: 0 } } }, [click(1279, 0)]],
  ['gemini', { type: 'function_call', name: 'hotkey', arguments: { keys: ['Control', 'A'] } }, [keys('control+a')]],
  ['gemini', { name: 'key_combination', args: { keys: 'Control+A' } }, [keys('control+a')]],
  ['gemini', { name: 'type', args: { text: 'a' } }, [{ type: 'type', text: 'a' }]],
  [
    'gemini',
    { name: 'type_text_at', args: { x: 100, y: 100, text: 'a' } },
    [click(128, 80), keys('Control+a Delete'), { type: 'type', text: 'a' }, keys('Enter')],
  ],
  [
    'gemini',
    { name: 'scroll', args: { x: 0, y: 0, direction: 'down' } },
    [{ type: 'scroll', x: 0, y: 0, dx: 0, dy: 300 }],
  ],
  [
    'gemini',
    { name: 'scroll_at', args: { x: 0, y: 0, direction: 'up' } },
    [{ type: 'scroll', x: 0, y: 0, dx: 0, dy: -640 }],
  ],
  [
    'gemini',
    { name: 'drag_and_drop', args: { start_x: 0, start_y: 0, end_x: 500, end_y: 500 } },
    [drag(0, 0, 640, 400)],
  ],
  [
    'gemini',
    { name: 'drag_and_drop', args: { x: 0, y: 0, destination_x: 500, destination_y: 500 } },
    [drag(0, 0, 640, 400)],
  ],
  ['gemini', { name: 'wait_5_seconds' }, [{ type: 'wait' }]],
  ['gemini', { type: 'finish', answer: 3 }, [{ type: 'finish', status: 'done', answer: 3 }]],
])('%s: %j', (dialect, given, meant) => {
  expect(translate(dialect, given)).toEqual(meant);
});

test.each([
  ['shopdrill', { type: 'tap' }, 'There is no action "tap". Use click,'],
  ['shopdrill', { type: 'tap' }, 'zoom or finish. The browser interface also has fill, select,'],
  ['shopdrill', null, 'expected object'],
  ['shopdrill', { type: 'click', x: '1', y: 2 }, 'x: '],
  ['shopdrill', { type: 'click', ref: 'css=body' }, 'ref: Use a ref from the latest snapshot'],
  ['anthropic', { action: 'constructor' }, 'There is no action "constructor"'],
  ['anthropic', use('browser', 'javascript_exec', { text: '1' }), 'not available here'],
  ['openai', { type: 'keypress', keys: [] }, 'keys: '],
  ['gemini', { name: 'click', args: { x: 1200, y: 5 } }, 'x: Too big'],
])('%s refuses %j', (dialect, given, why) => {
  expect(() => translate(dialect, given)).toThrow(why);
});
