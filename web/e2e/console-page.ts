import { server, type Visit } from "./harness.js";

/** Signs in to the console and selects a room. */
export async function inspect(visit: Visit, roomId: string) {
  const page = await visit("/console");
  await page.fill("#token", server.adminToken);
  await page.click("#sign-in");
  await page.click(`#rooms [href*="${roomId}"]`);
  return page;
}
