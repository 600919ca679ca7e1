// Runs the cases that the JVM wrote. Node and Chromium both load this file.
import cases from "./cases.js";
import * as rules from "./rules.js";

export { cases };

export function start(game) {
  const { properties, player, baseline } = cases[game];
  const checksums = [];
  const events = [];
  const session = rules[game].start(properties, player, 0, 8, {
    confirmed: (firstTick, sums) => sums.forEach((sum, i) => (checksums[firstTick + i - 2] = sum)),
    event: (confirmed, at, name, value) => events.push({ confirmed, at, name, value }),
  });
  session.baseline(baseline);
  return { session, checksums, events };
}

/** Predicts `ahead` frames past the confirmed one, so every input in the log causes a rollback. */
export function play(game, length = Infinity, ahead = 4) {
  const match = start(game);
  for (const frame of cases[game].frames.slice(0, length)) {
    match.session.receive(frame);
    match.session.advance(frame[0] + ahead);
  }
  return match;
}

export function arithmetic() {
  const differs = (actual, expected) => JSON.stringify(actual.map(String)) !== JSON.stringify(expected.map(String));
  const wrong = [
    ...cases.fixed.filter(([a, b, expected]) => differs(rules.fixed(a, b), expected)),
    ...cases.dice.filter(([seed, bound, expected]) => differs(rules.dice(BigInt(seed), bound), expected)),
  ];
  return { compared: cases.fixed.length + cases.dice.length, wrong: wrong.map(String) };
}
