import { describe } from "vitest";
import { openTeam } from "../../../test/support/hub.ts";
import { storeSuite } from "../../../test/support/store-suite.ts";

const PROJECT = { kind: "project", id: "shop" };

describe("as a store", () => storeSuite(async () => (await openTeam()).records.of(PROJECT).store));
