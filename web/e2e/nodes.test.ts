// The shared server is a lone node, so the page is told of a second one. ClusterRoutesTest has two real ones.
import { expect } from "vitest";
import { MARKUP } from "./arena-page.js";
import { inspect } from "./console-page.js";
import { admin, test } from "./harness.js";

test("on a lone node the console says nothing of nodes", async ({ visit, openRoom }) => {
  const page = await inspect(visit, await openRoom("arena"));

  await page.waitForSelector("#pause");
  await expect.poll(() => page.textContent("#nodes-count")).toBe("1");
  expect(
    await page
      .locator("#nodes-link, #unreadable-link, #move, #room-node, #rooms .node")
      .filter({ visible: true })
      .count(),
  ).toBe(0);
});

test("with two nodes the console moves a room and drains a node", async ({ visit, openRoom }) => {
  const room = await openRoom("arena");
  const { self, items } = await admin("GET", "/nodes");
  const other = { ...items[0], id: "n2", rooms: 3, draining: false };
  const orders: string[] = [];
  const page = await inspect(visit, room);
  await page.route("**/admin/nodes", (route) => route.fulfill({ json: { self, items: [...items, other] } }));
  await page.route(/\/(move|drain)$/, (route) => {
    const request = route.request();
    orders.push(`${request.method()} ${request.url().split("/admin")[1]} ${request.postData() ?? ""}`.trim());
    if (request.url().endsWith("/drain")) other.draining = request.method() === "POST";
    return route.fulfill({ json: {} });
  });

  await page.click("#move");
  expect(await page.innerText("#room-node")).toContain(self);
  await page.selectOption("#move-node", "n2");
  await page.click("#move-confirm");
  await page.click("#nodes-link");
  await page.getByRole("button", { name: "Drain n2", exact: true }).click();
  await page.getByRole("button", { name: "Undrain n2" }).click();

  await expect
    .poll(() => orders)
    .toEqual([`POST /rooms/${room}/move {"node":"n2"}`, "POST /nodes/n2/drain", "DELETE /nodes/n2/drain"]);
});

test("an unreadable room's problem is shown as text, and the room can be retried or deleted", async ({
  visit,
  openRoom,
}) => {
  const page = await inspect(visit, await openRoom("arena"));
  let items = [{ id: "4k7tq2xm", type: "arena", problem: MARKUP, bytes: 1200 }];
  await page.route("**/unreadable-rooms?*", (route) => route.fulfill({ json: { items, total: items.length } }));
  await page.route("**/unreadable-rooms/4k7tq2xm", (route) => {
    if (route.request().method() === "DELETE") items = [];
    return route.fulfill({ status: 204 });
  });
  await page.reload();

  await page.click("#unreadable-link");
  expect(await page.textContent("#unreadable .problem")).toBe(MARKUP);
  await page.getByRole("button", { name: "Retry 4k7tq2xm" }).click();
  await expect.poll(() => page.innerText("#unreadable-error")).toContain("No unreadable room has this id");
  await page.getByRole("button", { name: "Delete 4k7tq2xm" }).click();
  await page.click("#discard-confirm");

  await expect.poll(() => page.innerText("#unreadable-note")).toBe("There is none.");
});
