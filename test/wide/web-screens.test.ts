import { once } from "node:events";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { newPage, openApp, PHONE, seriousFaults, visit } from "../support/chromium.ts";
import { startHub } from "../support/hub.ts";
import { project } from "../support/sandbox.ts";

const TITLE = `</script><img src=x onerror="window.ran=1"> seats`;
const BODY = [
  "Seats <script>window.ran=1</script> <!-- <script>",
  '<iframe src="/healthz"></iframe>',
  "[a link](javascript:window.ran=1) and ![a picture](/healthz), as D1 says.",
].join("\n\n");

/** A hub with markup in everything, and each screen's address with a text that shows that it has loaded. */
async function hubWithEverything() {
  const hub = await startHub();
  const agent = await hub.member("scout", { agent: "dev", description: TITLE });
  const rejected = [{ alternative: TITLE, reason: BODY }];
  await hub.admin.call("propose_decision", { title: TITLE, rationale: BODY, rejected });
  await agent.call("propose_decision", {
    operation: "supersede",
    affected_decision_id: 1,
    title: `${TITLE} again`,
    rationale: BODY,
  });
  await agent.call("flag_question", { question: TITLE });
  const memory = await agent.call("store_memory", { title: TITLE, content: BODY });
  await hub.admin.call("store_convention", { title: TITLE, content: BODY });
  for (const content of ["Nothing yet.", BODY])
    await agent.call("save_sdd_spec", { capability: "seats", title: TITLE, content });
  const screens = {
    "inbox/D002": "Rejected:",
    "inbox/Q1": "may bear on it",
    questions: TITLE,
    decisions: TITLE,
    "decisions/1": "<iframe",
    "check?q=seats": TITLE,
    "search?q=seats": TITLE,
    graph: TITLE,
    "graph?decision=1": "<iframe",
    memories: TITLE,
    [`memories/${memory.id}`]: "<iframe",
    conventions: TITLE,
    specs: TITLE,
    "specs/living/seats?view=diff": "<iframe",
    activity: TITLE,
    "settings/members": TITLE,
    "settings/connect": "mcpServers",
    "settings/tokens": "Revoke",
    "settings/project": "Created",
    "settings/audit": "store_memory",
  };
  return { hub, screens };
}

const markupThatGotThrough = (page) =>
  page.evaluate(() => [
    ...(window.ran ? ["a script ran"] : []),
    ...[...document.querySelectorAll("#app :is(img, iframe, script, a[href^=javascript])")].map((one) => one.outerHTML),
  ]);

/** A page scrolls inside its frame, so that is where a screen too wide for a phone would show. */
const tooWide = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, .page-header, .page-body")]
      .filter((one) => one.scrollWidth > one.clientWidth)
      .map((one) => one.className),
  );

describe.each([
  ["light", { colorScheme: "light" }],
  ["dark, on a phone", { colorScheme: "dark", viewport: PHONE }],
])("%s", (_name, options) => {
  test("every screen keeps markup as text, fits its window and passes axe-core", { timeout: 300_000 }, async () => {
    const { hub, screens } = await hubWithEverything();
    const page = await openApp(hub, hub.admin, "/p/shop/check", options);
    const examine = async (screen) =>
      expect
        .soft([...(await markupThatGotThrough(page)), ...(await tooWide(page)), ...(await seriousFaults(page))], screen)
        .toEqual([]);

    for (const [path, text] of Object.entries(screens)) {
      await visit(page, `/p/shop/${path}`);
      await page.getByText(text).filter({ visible: true }).first().waitFor();
      await examine(path);
    }
    await visit(page, "/p/shop/inbox/D002");
    await page.getByRole("button", { name: "Edit" }).click();
    await examine("the decision form");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox").fill("seats");
    await page.getByRole("option", { name: TITLE }).first().waitFor();
    await examine("the palette");
  });

  test("the graph file fetches nothing, keeps markup as text and passes axe-core", async () => {
    const box = project();
    box.decide(TITLE, { rationale: BODY });
    box.decide("Newer", { args: ["--operation", "supersede", "--affected-decision-id", "1"] });
    const page = await newPage(options);
    const requests = [];
    page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
    const file = pathToFileURL(box.run(["graph", "--no-open"]).trim()).href;
    await page.goto(file);

    for (const view of ["Lineage", "Timeline", "Categories", "Map"]) {
      await page.getByRole("button", { name: view, exact: true }).click();
      await page.getByText(TITLE).waitFor();
      expect(await seriousFaults(page)).toEqual([]);
    }
    await page.getByText(TITLE).click();
    await page.getByText("<iframe").waitFor();
    expect(await markupThatGotThrough(page)).toEqual([]);
    expect(requests).toEqual([file]);
  });
});

test("the app's policy stops a script that did get into the page", async () => {
  const hub = await startHub();
  const page = await openApp(hub, hub.admin);
  page.removeAllListeners("console");

  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = 1" }));
    return window.ran;
  });

  expect(ran).toBeUndefined();
});

test("a page on another origin cannot use a signed-in browser to change anything", async () => {
  const hub = await startHub();
  await (await hub.member("scout", { agent: "dev" })).call("propose_decision", { title: "Use Kafka", rationale: BODY });
  const page = await newPage();
  await page.goto(hub.box.run(["hub", "sign-in-link", hub.admin.email]).trim());
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByRole("button", { name: "Approve" }).waitFor();
  // Another port is the same site, so the browser does send the cookie.
  const target = `${hub.url}/api/tools/approve`;
  const form = `<form method="post" action="${target}" enctype="text/plain"><button name='{"decision":"1' value='"}'>Go</button></form>`;
  const other = createServer((_request, response) => response.setHeader("content-type", "text/html").end(form));
  await once(other.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void other.close());
  await page.goto(`http://127.0.0.1:${other.address().port}`);

  await page.evaluate(
    (url) =>
      fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body: '{"decision":1}' }).then(
        String,
        String,
      ),
    target,
  );
  await page.getByRole("button", { name: "Go" }).click();

  await page.getByText("foreign_origin").waitFor();
  expect((await hub.admin.call("get_decision", { number: 1 })).standing).toBe("proposed");
});
