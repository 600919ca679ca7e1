import { expect } from "vitest";
import { joinArena } from "./arena-page.js";
import { test } from "./harness.js";

test("at 150 ms the fighter moves on screen before the server has answered", async ({ visit, openRoom }) => {
  const page = await joinArena(visit, await openRoom("arena"), "Ada");
  await page.fill("#latency", "150");
  await expect.poll(async () => Number(await page.textContent("#rtt"))).toBeGreaterThan(130);

  // Bots may shoot the fighter meanwhile, or a busy machine may skip the frames in between; then it tries again.
  const attempt = () =>
    page.evaluate(async () => {
      const { room } = (window as any).arena;
      const nextFrame = () => new Promise(requestAnimationFrame);
      const own = [...room.world.query("Owner").with("Fighter")].find(([, owner]: any) => owner.player === room.player);
      if (!own) return "no fighter";
      const x = (world: any) => world.find(own[0], "Position")?.x;
      const start = x(room.world);
      if (x(room.frame()) !== start) return "not at rest";
      const code = start < 800 ? "KeyD" : "KeyA";
      dispatchEvent(new KeyboardEvent("keydown", { code }));
      for (let i = 0; i < 60 && x(room.frame()) === start; i++) await nextFrame();
      const [drawn, confirmed] = [x(room.frame()), x(room.world)];
      dispatchEvent(new KeyboardEvent("keyup", { code }));
      return drawn !== undefined && drawn !== start && confirmed === start ? "moved first" : "the server was first";
    });

  await expect.poll(attempt, { interval: 700 }).toBe("moved first");
});
