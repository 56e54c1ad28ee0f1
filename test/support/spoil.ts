// Ways to spoil a good file or message, for fuzzing.
import fc from 'fast-check';

export const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, 0, -1, 0.5, 1e9, 1e308, Number.NaN, '', '1', '__proto__', [], {}, new Uint16Array(3)),
);

/** Cut short, or with a few bytes overwritten. Headers and indexes lie at the ends, so those are hit most. */
export function spoiltBytes(bytes: Uint8Array) {
  const near = fc.noBias(fc.nat(Math.min(bytes.length - 1, 120)));
  const place = fc.oneof(
    fc.noBias(fc.nat(bytes.length - 1)),
    near,
    near.map((back) => bytes.length - 1 - back),
  );
  const overwritten = fc
    .tuple(place, fc.integer({ min: 1, max: 8 }), fc.oneof(fc.nat(255), fc.constantFrom(0, 127, 255)))
    .map(([at, count, byte]) => Uint8Array.from(bytes).fill(byte, at, at + count));
  return fc.oneof(
    { arbitrary: overwritten, weight: 4 },
    place.map((at) => bytes.subarray(0, at)),
  );
}

/** The object with one of its fields, at any depth, replaced by junk. */
export function withJunk(good: object) {
  const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;
  const changes = Object.entries(good).map(([key, value]) =>
    (isPlain(value) && Object.keys(value).length > 0
      ? fc.oneof(junk, { arbitrary: withJunk(value), weight: 5 })
      : junk
    ).map((spoilt) => Object.assign(Array.isArray(good) ? [...good] : { ...good }, { [key]: spoilt })),
  );
  return fc.oneof(...changes);
}
