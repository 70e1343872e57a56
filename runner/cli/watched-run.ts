import { basename, resolve } from 'node:path';
import { unguessable } from '../../server/episodes/episodes.ts';
import type { Plan } from '../input/plan.ts';
import { serveLivePage } from '../live/app.tsx';
import { RunBoard } from '../live/boards.ts';
import { type ExecutionOptions, executeRun } from '../queue/execute-run.ts';
import { openRun, type StoredRun } from '../runs/stored-run.ts';

export interface LiveFlags {
  live?: boolean;
  livePort?: number;
}

/**
 * Runs a plan with its live page. The token is kept in memory and printed once, so no file, variable or command line
 * has it. Unasked, it is printed only to a terminal, as an agent might read a log.
 */
export async function executeWatched(plan: Plan, options: ExecutionOptions & LiveFlags): Promise<StoredRun> {
  const { folder, progress, livePort, live = livePort !== undefined || process.stderr.isTTY } = options;
  if (!live) return executeRun(plan, options);
  const earlier = options.resume ? openRun(folder).records : [];
  const board = new RunBoard(basename(resolve(folder)), options.queue !== undefined, earlier);
  const page = await serveLivePage(board, unguessable(), livePort);
  try {
    return await executeRun(plan, {
      ...options,
      progress: {
        begin(total) {
          console.error(`Live page ${page.link}`);
          for (const each of [board, progress]) each?.begin?.(total);
        },
        start(attempt) {
          for (const each of [board, progress]) each?.start?.(attempt);
        },
        open: (attempt, onlooker) => board.open(attempt, onlooker),
        finish(record) {
          for (const each of [board, progress]) each?.finish?.(record);
        },
        notice: (text) => progress?.notice?.(text),
      },
    });
  } finally {
    await page.close();
  }
}
