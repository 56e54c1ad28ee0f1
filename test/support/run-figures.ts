// `npm run bench -- [NAME…]` and `npm run evaluate -- DATA [NAME…]`: runs the files of test/bench or test/evaluate
// whose names hold a NAME, and prints each figure beside its target. It exits 1 if any is missed.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Figure, Suite } from './figures.ts';

const [kind, ...rest] = process.argv.slice(2);
const dataFolder = kind === 'evaluate' ? rest.shift() : '';
if (dataFolder === undefined) {
  console.error('Name the folder of public data: npm run evaluate -- DATA');
  process.exit(2);
}

const short = (value: number) => String(Number(value.toPrecision(3)));

function report({ name, value, unit = '', atMost, atLeast, peer }: Figure) {
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target = [atLeast !== undefined && `≥ ${short(atLeast)}`, atMost !== undefined && `≤ ${short(atMost)}`]
    .filter(Boolean)
    .join(', ');
  const beside = peer ? `${peer.name}: ${short(peer.value)} ${unit}` : '';
  console.log(
    `${isMet ? '    ' : 'MISS'} ${name.padEnd(64)} ${`${short(value)} ${unit}`.padEnd(14)} ${target.padEnd(16)} ${beside}`.trimEnd(),
  );
  if (!isMet) process.exitCode = 1;
}

const folder = new URL(`../${kind}/`, import.meta.url);
for (const file of readdirSync(folder)
  .filter((name) => name.endsWith(`.${kind}.ts`))
  .sort()) {
  if (rest.length > 0 && !rest.some((wanted) => file.includes(wanted))) continue;
  console.log(`\n${file}`);
  const suite: Suite = (await import(new URL(file, folder).href)).default;
  await suite(report, resolve(process.env.INIT_CWD ?? '.', dataFolder));
}
