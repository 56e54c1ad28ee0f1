// Depth as a recording stores it. Neighbouring readings differ by a few millimetres, so their steps leave zstd
// little to search for: the file is some 40% smaller than with the readings themselves, and quicker both ways.

/** Each reading less the one before, with the sign in the lowest bit: first all low bytes, then all high bytes. */
export function stepsOf(depthMm: Uint16Array): Uint8Array {
  const count = depthMm.length;
  const steps = new Uint8Array(2 * count);
  for (let pixel = 0, lastMm = 0; pixel < count; lastMm = depthMm[pixel++]) {
    const stepMm = ((depthMm[pixel] - lastMm) << 16) >> 16;
    const zigzag = (stepMm << 1) ^ (stepMm >> 15);
    steps[pixel] = zigzag;
    steps[count + pixel] = zigzag >> 8;
  }
  return steps;
}

export function depthOfSteps(steps: Uint8Array): Uint16Array {
  const count = steps.length >> 1;
  const depthMm = new Uint16Array(count);
  for (let pixel = 0, readingMm = 0; pixel < count; pixel++) {
    const zigzag = steps[pixel] | (steps[count + pixel] << 8);
    readingMm = (readingMm + ((zigzag >> 1) ^ -(zigzag & 1))) & 0xffff;
    depthMm[pixel] = readingMm;
  }
  return depthMm;
}
