import { createInterface } from "node:readline";

/** Answers the harness: an order is a line of words, and its answer is "= " and JSON. Exits when the harness does. */
export async function obey(ready: unknown, orders: Record<string, (...words: string[]) => unknown>): Promise<never> {
  const answer = (value: unknown) => console.log(`= ${JSON.stringify(value ?? null)}`);
  answer(ready);
  for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...words] = line.split(" ");
    answer(await orders[name](...words));
  }
  process.exit(0);
}
