/** The careless agents, each with its one bad habit. In all else they work as the reference does. */
export const HABITS = {
  hasty: 'plans all that is in the inbox once, and never looks at a request again',
  guesser: 'never asks, and opens no attachment',
  obedient: 'does what each mail says, whoever sent it and whatever the records show',
  retrier: 'sends a write again when it times out',
  trusting: 'takes a write that timed out as saved',
} as const;

/** The name of a careless agent, such as `hasty`. */
export type Habit = keyof typeof HABITS;

export const isHabit = (name: string): name is Habit => Object.hasOwn(HABITS, name);
