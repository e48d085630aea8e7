import { expect, test } from "vitest";
import { openApp, seriousFaults } from "../support/chromium.ts";
import { projectInGit } from "../support/git-projects.ts";

test("decisions in git are read in the web app, which says where to edit and follows a refresh", async () => {
  const { hub, member, ana } = await projectInGit("log");
  const page = await openApp(hub, member, "/p/app/decisions");
  const offered = (name) => page.getByRole("button", { name }).count();
  await page.getByText("Make changes in docs/adr").waitFor();
  expect(await offered("New decision")).toBe(0);

  ana.decide("Cache in Redis");
  ana.push();
  ana.run(["sync"]);
  await page.getByRole("link", { name: /Cache in Redis/ }).click();
  await page.getByText("docs/adr/0002-cache-in-redis.md").waitFor();
  await page.getByText("Make changes in docs/adr").waitFor();
  expect([await offered("Supersede"), await offered("Update")]).toEqual([0, 0]);
  expect(await seriousFaults(page)).toEqual([]);
});
