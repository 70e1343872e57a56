import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { listOf } from '../../../server/values/text.ts';
import { tokensOf } from '../../system/shell.ts';
import { scenarioPathsToHide } from '../sandbox/scenario-paths.ts';
import { LEVELS_UP, Mirror } from './mirror.ts';
import { Survey } from './survey.ts';
import { type inTurn, writeBack } from './write-back.ts';

export interface FolderLease {
  /** Where the agent starts. */
  cwd: string;
  /** To be called once it has ended. It returns a notice if something that the agent wrote is lost. */
  leave(takeTurn?: typeof inTurn): Promise<string | undefined>;
}

const filesNamedIn = (line: string): string[] =>
  tokensOf(line)
    .map(({ value }) => value.replace(/^[\w-]+=/, ''))
    .filter((word) => existsSync(word) && statSync(word).isFile())
    .map((word) => realpathSync(word));

/** The current folder as an agent outside a sandbox gets it: without runs, reports and scenarios. */
export class WorkingFolder {
  readonly #survey = new Survey(process.cwd());
  readonly #scenarios: string[];
  readonly #named: string[];
  readonly #levelsUp: number;

  /** `line` is the agent's shell command, if it has one. */
  constructor(line = '', scenarios: readonly string[] = []) {
    this.#named = filesNamedIn(line);
    const climbs = line.match(/(\.\.\/?)+/g) ?? [];
    this.#levelsUp = Math.max(LEVELS_UP, ...climbs.map((climb) => Math.ceil(climb.length / '../'.length)));
    this.#scenarios = scenarioPathsToHide(scenarios, this.#named).filter((path) => basename(path) !== '.git');
  }

  /** The folder itself if it has nothing to hide, or else a mirror of it under `base`. */
  async enter(base: string): Promise<FolderLease> {
    const { root } = this.#survey;
    const findings = await this.#survey.findings();
    const hidden = [...findings.hidden, ...this.#scenarios];
    if (hidden.length === 0) return { cwd: root, leave: async () => undefined };
    const mirror = new Mirror(base, root, { ...findings, hidden }, this.#named);
    await mirror.build(this.#levelsUp);
    return {
      cwd: mirror.pathOf(root),
      async leave(takeTurn) {
        const lost = await writeBack(mirror, takeTurn);
        const named = lost.length > 5 ? [...lost.slice(0, 5), `${lost.length - 5} more`] : lost;
        return lost.length > 0
          ? `Of what the agent wrote in its folder, ${listOf(named)} could not be kept.`
          : undefined;
      },
    };
  }
}
