import { expect, test } from 'vitest';
import { Conversation } from '../../../../runner/agents/model/conversation.ts';

/** The prompt after each of `count` replies. */
function prompts(settings, count, exchangeAt) {
  const conversation = new Conversation('Work.', { contextTokens: 100_000, keepObservations: 3, ...settings }, true);
  conversation.add({ results: [], note: 'The instruction' });
  return Array.from({ length: count }, (_, index) => {
    const call = { id: `call_${index}`, name: 'look', input: {} };
    const { said = 'Done.', view } = exchangeAt(index);
    conversation.add({
      reply: { role: 'assistant', content: [{ type: 'tool-call', toolCallId: call.id, toolName: 'look', input: {} }] },
      results: [{ call, content: [{ type: 'text', text: said }] }],
      view,
    });
    return conversation.prompt().messages;
  });
}

const plain = (messages) => messages.map(({ role, content }) => JSON.stringify({ role, content })).join();
const rewrites = (all) =>
  all.filter((each, index) => index > 0 && !plain(each).startsWith(plain(all[index - 1]))).length;
const screens = () =>
  prompts({}, 40, (index) => ({ view: [{ type: 'image', data: `shot${index}`, mediaType: 'image/png' }] }));

test('old screenshots go four at a time, so three prompts in four only add to the last', () => {
  const all = screens();
  expect(all.slice(0, 12).map((each) => plain(each).match(/shot/g).length)).toEqual([
    1, 2, 3, 4, 5, 6, 3, 4, 5, 6, 3, 4,
  ]);
  expect(plain(all[39]).match(/shot\d+/g)).toEqual(['shot36', 'shot37', 'shot38', 'shot39']);
  expect(rewrites(all)).toBe(9);
});

test('after screenshots are dropped, a cache mark still ends a part that an earlier prompt marked', () => {
  const marked = (messages) =>
    messages.flatMap((message, index) => (message.providerOptions ? plain(messages.slice(0, index + 1)) : []));
  const all = screens();
  expect(marked(all[38])).toHaveLength(3);
  expect(marked(all[38]).at(-1)).toBe(plain(all[38]));
  expect(plain(all[38]).startsWith(plain(all[37]))).toBe(false);
  expect(marked(all[37])).toContain(marked(all[38])[0]);
});

test('however long the job, the prompt stays within its limit, with the instruction and the latest result', () => {
  const all = prompts({ contextTokens: 10_000 }, 200, (index) => ({ said: `result ${index} ${'x'.repeat(1500)}` }));
  expect(Math.max(...all.map((each) => plain(each).length))).toBeLessThan(10_000 * 6);
  expect(plain(all[199])).toMatch(/^.{0,60}The instruction.*result 199 x{1500}/);
  expect(rewrites(all)).toBeLessThan(30);
});

test('no result is dropped before a warning has followed it, even where one reply brings more than there is room for', () => {
  const conversation = new Conversation('Work.', { contextTokens: 10_000, keepObservations: 3 }, true);
  conversation.add({ results: [], note: 'The instruction' });
  let warnedAt = -1;
  for (let turn = 0; turn < 60; turn++) {
    const results = Array.from({ length: turn % 9 === 8 ? 8 : 1 }, (_, place) => ({
      call: { id: `call_${turn}_${place}`, name: 'look', input: {} },
      content: [{ type: 'text', text: `result ${turn}. ${'x'.repeat(turn % 9 === 8 ? 7000 : 900)}` }],
    }));
    conversation.add({ results });
    const { messages } = conversation.prompt();
    const prompt = plain(messages);
    for (let kept = warnedAt + 1; kept <= turn; kept++) expect(prompt).toContain(`result ${kept}. x`);
    expect(conversation.estimatedTokens).toBeLessThan(10_000);
    if (plain(messages.slice(-1)).includes('will soon be dropped')) warnedAt = turn;
  }
  expect(plain(conversation.prompt().messages)).not.toContain('result 0. x');
});
