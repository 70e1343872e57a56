import completeReturn from './complete-return.ts';
import decideReturn from './decide-return.ts';
import openReturn from './open-return.ts';

export const RETURNS = [completeReturn, decideReturn, openReturn];
