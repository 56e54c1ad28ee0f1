// A decision network: chance nodes, one decision node and utility nodes, solved exactly by enumeration.
import { z } from 'zod';
import { InputError } from '../input-error.ts';

const name = z.string().min(1).max(40);
const names = z.array(name).min(1).max(16);
/** A row applies when each node that it names is in that state, or in one of those. The nodes named are the parents. */
const when = z.record(name, z.union([name, names])).optional();
const rowsOf = <Row extends z.ZodType>(row: Row) => z.array(z.unknown()).max(64).pipe(z.array(row));
export const nodesOf = <Node extends z.ZodType>(node: Node) =>
  z
    .record(name, z.unknown())
    .refine((nodes) => Object.keys(nodes).length <= 24, 'has more than 24 entries')
    .pipe(z.record(name, node));

export const networkSchema = z.strictObject({
  /** The first row that applies gives the chance of each state. With none, they are equally likely. */
  chance: nodesOf(
    z.strictObject({
      states: names,
      table: rowsOf(z.strictObject({ when, chances: z.array(z.number().min(0).max(1)).max(16) })).optional(),
    }),
  ),
  /** The states of the decision node, which rows call `choice`. */
  options: names,
  /** The first row that applies gives the node's value, and with none it is 0. The nodes add up. */
  utility: nodesOf(rowsOf(z.strictObject({ when, value: z.number().min(-1e6).max(1e6) }))),
});
export type NetworkData = z.output<typeof networkSchema>;

export type Evidence = Readonly<Record<string, string>>;

export interface Weighed {
  option: string;
  expectedUtility: number;
  /** What each utility node adds to it. */
  parts: Record<string, number>;
}

export interface Verdict {
  network: string;
  /** The best first. A tie goes to the option that is listed first. */
  options: Weighed[];
}

const CHOICE = 'choice';
/** Of the unobserved nodes together, since each combination is visited. */
const MOST_COMBINATIONS = 1024;
/** In one decision, which must not hold up a frame for long. */
const MOST_ROWS_VISITED = 100_000;

type Row = { when?: Record<string, string | string[]> };
type States = Map<string, string>;

const rowFor = <Found extends Row>(rows: Found[], states: States): Found | undefined =>
  rows.find((row) =>
    Object.entries(row.when ?? {}).every(([node, wanted]) => [wanted].flat().includes(states.get(node) as string)),
  );

/** The names round a cycle, the first of them repeated at the end, if following `next` ever comes back. */
export function findCycle(starts: Iterable<string>, next: (name: string) => string[]): string[] | undefined {
  const cleared = new Set<string>();
  const follow = (trail: string[], onward: Iterable<string>): string[] | undefined => {
    for (const each of onward) {
      if (trail.includes(each)) return [...trail.slice(trail.indexOf(each)), each];
      const cycle = cleared.has(each) ? undefined : follow([...trail, each], next(each));
      if (cycle) return cycle;
      cleared.add(each);
    }
    return undefined;
  };
  return follow([], starts);
}

export class Network {
  private readonly chance: Map<string, NetworkData['chance'][string]>;
  private readonly observed: string[];
  private readonly hidden: string[];
  /** Evidence is discrete, so the same few cases recur. */
  private readonly verdicts = new Map<string, Verdict>();

  /** `observables` lists the states that evidence can give. Chance nodes of other names are inferred. */
  constructor(
    readonly name: string,
    private readonly data: NetworkData,
    observables: Readonly<Record<string, readonly string[]>>,
  ) {
    this.chance = new Map(Object.entries(data.chance));
    this.observed = [...this.chance.keys()].filter((node) => Object.hasOwn(observables, node));
    this.hidden = [...this.chance.keys()].filter((node) => !this.observed.includes(node));
    this.check(observables);
  }

  decide(evidence: Evidence): Verdict {
    let key = '';
    for (const node of this.observed) key += `${evidence[node]} `;
    const verdict = this.verdicts.get(key) ?? {
      network: this.name,
      options: this.data.options
        .map((option) => this.weigh(option, evidence))
        .sort((a, b) => b.expectedUtility - a.expectedUtility),
    };
    this.verdicts.set(key, verdict);
    return verdict;
  }

  private weigh(option: string, evidence: Evidence): Weighed {
    const states: States = new Map([[CHOICE, option], ...this.observed.map((node) => [node, evidence[node]] as const)]);
    const utilities = Object.entries(this.data.utility);
    const sums = utilities.map(() => 0);
    let total = 0;
    const visit = (depth: number): void => {
      if (depth < this.hidden.length) {
        for (const state of this.statesOf(this.hidden[depth]) ?? []) {
          states.set(this.hidden[depth], state);
          visit(depth + 1);
        }
        return;
      }
      let joint = 1;
      for (const [node, { states: all, table = [] }] of this.chance)
        joint *= rowFor(table, states)?.chances[all.indexOf(states.get(node) as string)] ?? 1 / all.length;
      total += joint;
      utilities.forEach(([, rows], at) => {
        sums[at] += joint * (rowFor(rows, states)?.value ?? 0);
      });
    };
    visit(0);
    // Evidence that the tables call impossible says nothing for the option, or against it.
    const parts = sums.map((sum) => (total > 0 ? sum / total : 0));
    return {
      option,
      expectedUtility: parts.reduce((sum, part) => sum + part, 0),
      parts: Object.fromEntries(utilities.map(([node], at) => [node, parts[at]])),
    };
  }

  private statesOf(node: string): string[] | undefined {
    return node === CHOICE ? this.data.options : this.chance.get(node)?.states;
  }

  private check(observables: Readonly<Record<string, readonly string[]>>): void {
    const refuse = (fault: string): never => {
      throw new InputError(`The network “${this.name}” ${fault}.`);
    };
    const checkRows = (node: string, rows: Row[]): void => {
      for (const [parent, wanted] of rows.flatMap((row) => Object.entries(row.when ?? {}))) {
        const states = this.statesOf(parent) ?? refuse(`has no chance node “${parent}”, which “${node}” depends on`);
        for (const state of [wanted].flat())
          if (!states.includes(state)) refuse(`has no state “${state}” of “${parent}”, which “${node}” depends on`);
      }
    };
    if (this.chance.has(CHOICE)) refuse(`has a chance node called “${CHOICE}”, which is the decision's name`);
    for (const [node, { states, table = [] }] of this.chance) {
      checkRows(node, table);
      if (new Set(states).size < states.length) refuse(`lists a state of “${node}” twice`);
      for (const { chances } of table) {
        const total = chances.reduce((sum, chance) => sum + chance, 0);
        if (chances.length !== states.length || Math.abs(total - 1) > 0.011)
          refuse(`needs ${states.length} chances that add up to 1 in each row of “${node}”`);
      }
    }
    for (const [node, rows] of Object.entries(this.data.utility)) checkRows(node, rows);
    for (const node of this.observed) {
      if (observables[node].some((state) => !this.statesOf(node)?.includes(state)))
        refuse(`must give “${node}” the states ${observables[node].join(', ')}`);
    }
    const parentsOf = (node: string): string[] =>
      (this.chance.get(node)?.table ?? []).flatMap((row) => Object.keys(row.when ?? {}));
    const cycle = findCycle(this.chance.keys(), parentsOf);
    if (cycle) refuse(`is cyclic: ${cycle.join(' depends on ')}`);
    const combinations = this.hidden.reduce((count, node) => count * (this.statesOf(node)?.length ?? 1), 1);
    if (combinations > MOST_COMBINATIONS)
      refuse(`has more than ${MOST_COMBINATIONS} combinations of states that are not observed`);
    const tables = [
      ...Object.values(this.data.utility),
      ...Array.from(this.chance.values(), ({ table = [] }) => table),
    ];
    if (combinations * this.data.options.length * tables.flat().length > MOST_ROWS_VISITED)
      refuse(
        `is too large: its rows, times its options, times its combinations of states, are over ${MOST_ROWS_VISITED}`,
      );
  }
}
