// All that a figure's networks can be told. perceive.ts finds it out, and docs/showroom.md says what each state means.
export const PERCEPTS = {
  shopper: ['none', 'waiting', 'hosted'],
  window: ['near', 'far'],
  call: ['none', 'faint', 'clear', 'answered'],
  friend: ['none', 'near', 'far', 'waving'],
  way: ['clear', 'oncoming', 'bumped', 'blocked'],
  energy: ['fresh', 'tired'],
  doing: ['nothing', 'pastime', 'company', 'hosting', 'yielding'],
  whim: ['clothes', 'mirror', 'show', 'wander'],
  rail: ['free', 'taken'],
  mirror: ['free', 'taken'],
  bench: ['free', 'taken'],
  step: ['free', 'taken'],
} as const;

export type Percepts = { [Name in keyof typeof PERCEPTS]: (typeof PERCEPTS)[Name][number] };
