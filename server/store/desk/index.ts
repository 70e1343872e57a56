import { humanize } from '../../values/text.ts';
import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import { ROLE_NAMES } from '../office/roles.ts';
import * as deskCommands from './commands.ts';
import { DESK_POLICIES } from './policies.ts';
import { questions } from './queries.ts';
import type { Question } from './records.ts';

declare module '../state.ts' {
  interface Records {
    questions: Question;
  }
  interface Permissions {
    desk: 'desk.work';
  }
}

export const deskArea = defineArea({
  kinds: {
    questions: {
      prefix: 'que',
      noun: 'question',
      label: ({ need, aboutId }, state) => `${humanize(need)}: ${labelOf(state, aboutId)}`,
      toldOn: 'aboutId',
      isLog: true,
    },
  },
  permissions: { 'desk.work': { allows: 'Ask questions and wait for mail', roles: ROLE_NAMES } },
  commands: { deskCommands },
  actions: { syncRecord: deskCommands.syncRecord },
  resources: { questions },
  policies: DESK_POLICIES,
  fieldNames: { aboutId: 'About', need: 'What you need' },
});
