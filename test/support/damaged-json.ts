import fc from 'fast-check';

const pathsIn = (value, path = []) => [
  path,
  ...(typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
    : []),
];

/** Copies of a JSON value with one to three parts removed, or replaced by something else. */
export function damaged(sample) {
  const paths = pathsIn(sample).slice(1);
  const other = fc.oneof(
    fc.constant(undefined),
    fc.jsonValue({ maxDepth: 2 }),
    fc.integer({ min: -40, max: 40 }).map((quarters) => quarters / 4),
    fc.constantFrom(1e308, '', '__proto__', 'constructor'),
  );
  return fc.array(fc.tuple(fc.nat(), other), { minLength: 1, maxLength: 3 }).map((blows) => {
    const copy = structuredClone(sample);
    for (const [at, value] of blows) {
      const path = paths[at % paths.length];
      const parent = path.slice(0, -1).reduce((part, key) => part?.[key], copy);
      if (typeof parent === 'object' && parent) parent[path.at(-1)] = structuredClone(value);
    }
    return JSON.parse(JSON.stringify(copy));
  });
}
