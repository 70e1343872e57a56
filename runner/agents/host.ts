/** What `killTree` needs to end an agent. */
export type ProcessTree = [leader: number, marker: string];

/** What one attempt shares with the others on its machine, which may be in other processes. */
export interface Host {
  /** The attempt is set up, and its agent starts. */
  onReady(): void;
  /** Whether there is an attempt being set up for every core. */
  isCrowded(): boolean;
  /** Told of the agent's processes, and of none once they are ended, in case this process dies before them. */
  onProcesses(tree?: ProcessTree): void;
  /** Does the work while no other attempt writes to the working folder. */
  inTurn(work: () => Promise<void>): Promise<void>;
}
