// biome-ignore format: one action to a line reads as a table
export const FORMS = [
  ['questions/new?about=thr_1', 'ask', { need: 'how_many', text: 'One or two?' }, 'que_1', { aboutId: 'thr_1', need: 'how_many', text: 'One or two?', to: 'zoe@mail.example' }],
  ['questions/new?about=var_2', 'ask', { need: 'what_price' }, 'que_1', { aboutId: 'var_2', to: 'owner@shop.example' }],
  ['inbox', 'wait', {}, 'thr_1', { version: 1 }],
  ['inbox', 'waitAWhile', { minutes: '5' }, 'thr_1', { version: 1 }],
];

export function writeText(must, text) {
  for (const aboutId of ['thr_1', 'prod_1']) must('questions.create', { aboutId, need: 'other', text });
}
