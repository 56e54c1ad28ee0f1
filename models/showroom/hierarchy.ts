// Networks within networks: an option that has a network of its own name hands the decision down to it.
import type { z } from 'zod';
import { InputError } from '../input-error.ts';
import { type Evidence, findCycle, Network, networkSchema, nodesOf, type Verdict } from './network.ts';

export const networksSchema = nodesOf(networkSchema);
export type Networks = z.output<typeof networksSchema>;

const TOP = 'concern';

export interface Decision {
  act: string;
  /** From the top network down. */
  verdicts: Verdict[];
}

export class Hierarchy {
  private readonly networks: Map<string, Network>;

  constructor(data: Networks, observables: Readonly<Record<string, readonly string[]>>, acts: readonly string[]) {
    this.networks = new Map(Object.entries(data).map(([name, each]) => [name, new Network(name, each, observables)]));
    if (!this.networks.has(TOP)) throw new InputError(`There is no network called “${TOP}”, where decisions start.`);
    for (const [name, { options }] of Object.entries(data)) {
      const unknown = options.find((option) => !this.networks.has(option) && !acts.includes(option));
      if (unknown)
        throw new InputError(
          `The network “${name}” offers “${unknown}”, which is neither a network nor one of the acts: ${acts.join(', ')}.`,
        );
    }
    const cycle = findCycle(this.networks.keys(), (name) =>
      data[name].options.filter((option) => this.networks.has(option)),
    );
    if (cycle) throw new InputError(`The network “${cycle[0]}” is cyclic: ${cycle.join(' leads to ')}.`);
  }

  decide(evidence: Evidence): Decision {
    const verdicts: Verdict[] = [];
    let act = TOP;
    for (let network = this.networks.get(act); network; network = this.networks.get(act)) {
      const verdict = network.decide(evidence);
      verdicts.push(verdict);
      act = verdict.options[0].option;
    }
    return { act, verdicts };
  }
}
