/// <reference types="node" preserve="true" />
export type { Check } from '../../graders/check.ts';
export type { FinalReport } from '../../server/episodes/report.ts';
export type { AgentFunction, Task } from '../agents/task.ts';
export type { BinaryObservation } from '../browser/steps/binary.ts';
export type { ActionInput as Action } from '../browser/steps/dialects/actions.ts';
export type { Observation } from '../browser/steps/observe.ts';
export type { RunRecord } from '../episodes/record.ts';
export { listScenarios } from '../input/selection.ts';
export type { Split } from '../input/splits.ts';
export { listTasks, type TaskFilters, type TaskRow } from '../input/tasks.ts';
export type { Summary } from '../reports/results/summary.ts';
export type { EpisodeStatus, NewEpisode as EpisodeOptions } from '../serve/schemas.ts';
export type { Episode } from './episode.ts';
export { type PlanInput, type RunOptions, type RunResult, run } from './run.ts';
export { type Server, type ServerOptions, startEpisode, startServer } from './server.ts';
